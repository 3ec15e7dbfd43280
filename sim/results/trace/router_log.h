#pragma once

#include <deque>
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

  RouterLog(std::shared_ptr<const Routes> routes, Cycles first, Cycles last, bool may_move);

  void add(Cycles now, const RouterStep& step);

  Cycles first() const { return first_; }

  /// Makes the window the last `most_steps` of a run that ended in cycle `end`, if it `may_move`
  /// and was not to close before then.
  void move_to_end(Cycles end);

  /// Of a run that ended in cycle `last`.
  std::string_view text(Cycles last) const;
  Json about(Cycles last) const;

 private:
  void write(Cycles now, const RouterStep& step);

  std::shared_ptr<const Routes> routes_;
  Cycles first_;
  Cycles last_;
  Cycles asked_last_;
  bool may_move_;
  std::deque<std::pair<Cycles, RouterStep>> latest_;  // Whole cycles, in the window or not.
  Cycles latest_from_;
  bool is_cut_short_ = false;
  std::string text_;
  std::vector<std::pair<Cycles, std::size_t>> lines_;  // The cycle of each, and where it begins.
};

}  // namespace mpesim
