#pragma once

#include <vector>

#include "models/workload/program.h"

namespace mpesim {

/// Walks a script in order, unrolling each repeat as it goes.
class Cursor {
 public:
  explicit Cursor(const Script& script, NodeId rank = {}) : script_(script), rank_(rank) {
    settle();
  }

  const Script& script() const { return script_; }
  bool at_end() const { return place_ == script_.instructions.size(); }
  std::uint32_t place() const { return place_; }
  Instruction instruction() const { return instruction_at(place_); }
  Instruction instruction_at(std::uint32_t place) const {
    return script_.instruction_on(rank_, place);
  }

  /// How often the cursor has been at this place before.
  std::uint64_t passes() const {
    std::uint64_t count = 0;
    for (const Loop& loop : loops_) count = count * loop.times + loop.done;
    return count;
  }

  void step() {
    ++steps_;
    step_idly();
  }

  /// Steps over an instruction that changed nothing. A repeat ends after a whole round of those.
  void step_idly() {
    ++place_;
    settle();
  }

 private:
  struct Loop {
    std::uint32_t begin;
    std::uint32_t end;
    std::uint64_t times;
    std::uint64_t steps_before;  // Those before this round.
    std::uint64_t done = 0;
  };

  /// Moves on to an instruction that does something.
  void settle();

  const Script& script_;
  NodeId rank_;
  std::uint32_t place_ = 0;
  std::uint64_t steps_ = 0;
  std::vector<Loop> loops_;
};

}  // namespace mpesim
