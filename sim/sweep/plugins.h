#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/experiment/run.h"
#include "sim/system/child.h"

namespace mpesim {

/// Users' broadcast algorithms, in a Python process that starts when it is first needed.
class Plugins {
 public:
  explicit Plugins(Names files) : files_(std::move(files)) {}

  /// Throws BadInput if a file cannot be loaded, or a name is taken.
  Names algorithms();

  /// A plugin that fails when it is asked leaves its message for `take_failure`.
  AskPlugin asker() { return std::bind_front(&Plugins::ask, this); }

  std::optional<std::string> take_failure() { return std::exchange(failure_, std::nullopt); }

 private:
  Json start();
  Json receive();
  Environment::Proposal ask(const std::string& name, const Snapshot& snapshot,
                            const Machine& machine);

  Names files_;
  std::unique_ptr<Child> host_;
  std::optional<std::string> failure_;
};

}  // namespace mpesim
