#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/experiment/run.h"
#include "sim/system/child.h"

namespace mpesim {

/// What loading the plugins showed.
struct PluginContents {
  Names algorithms;
  std::string imports;  ///< A mark of the modules that they import. It is empty if there are none.
  PluginRoutings routings;
};

/// Users' broadcast algorithms and routing functions, in a Python process that starts when it is
/// first needed.
class Plugins {
 public:
  /// `timeout` is the seconds that importing the files may take, and then each routing's table.
  Plugins(Names files, std::optional<double> timeout)
      : files_(std::move(files)), timeout_(timeout) {}

  /// Throws BadInput if a file cannot be loaded, or a name is taken.
  PluginContents contents();
  /// Loads them now. If that fails, the next question gets the reason.
  void start();

  /// A plugin that fails when it is asked leaves its message for `take_failure`.
  AskPlugin asker() { return std::bind_front(&Plugins::ask, this); }
  std::optional<std::string> take_failure() { return std::exchange(failure_, std::nullopt); }

 private:
  Json receive();
  std::shared_ptr<const RoutingTable> tabulate(const Json& request, const RouterGraph& graph);
  Environment::Proposal ask(const std::string& name, const Snapshot& snapshot,
                            const Machine& machine);

  Names files_;
  std::optional<double> timeout_;
  std::unique_ptr<Child> host_;
  Json greeting_;
  std::optional<std::string> failure_;
};

}  // namespace mpesim
