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

  bool at_end() const { return place_ == script_.instructions.size(); }
  std::uint32_t place() const { return place_; }
  Instruction instruction() const { return instruction_at(place_); }
  Instruction instruction_at(std::uint32_t place) const {
    return script_.instruction_on(rank_, place);
  }

  void step() {
    ++place_;
    settle();
  }

 private:
  struct Loop {
    std::uint32_t begin;
    std::uint32_t end;
    std::uint64_t times_left;
  };

  /// Moves on to an instruction that does something.
  void settle();

  const Script& script_;
  NodeId rank_;
  std::uint32_t place_ = 0;
  std::vector<Loop> loops_;
};

}  // namespace mpesim
