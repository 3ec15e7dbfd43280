#pragma once

#include <memory>
#include <optional>
#include <string>

#include "models/core/router_step.h"
#include "models/network/routes.h"
#include "sim/common/json.h"
#include "sim/results/trace/event.h"

namespace mpesim {

/// Makes the text of routers.csv. A busy network takes hundreds of steps in a cycle, so this holds
/// only a window of the run, which ends early once it has `most_steps`.
class RouterLog {
 public:
  static constexpr std::size_t most_steps = 100'000;

  RouterLog(std::shared_ptr<const Routes> routes, Cycles first, Cycles last);

  void add(Cycles now, const RouterStep& step);

  /// Of a run that ended in cycle `last`.
  std::string_view text(Cycles last) const;
  Json about(Cycles last) const;

 private:
  std::shared_ptr<const Routes> routes_;
  Cycles first_;
  Cycles last_;
  bool is_cut_short_ = false;
  std::string text_;
  std::vector<std::pair<Cycles, std::size_t>> lines_;  // The cycle of each, and where it begins.
};

}  // namespace mpesim
