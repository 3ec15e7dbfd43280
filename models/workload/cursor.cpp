#include "models/workload/cursor.h"

#include <utility>

namespace mpesim {

void Cursor::settle() {
  while (true) {
    if (!loops_.empty() && place_ == loops_.back().end) {
      Loop& loop = loops_.back();
      if (++loop.done < loop.times && std::exchange(loop.steps_before, steps_) != steps_) {
        place_ = loop.begin;
      } else {
        loops_.pop_back();
      }
    } else if (!at_end() && script_.instructions[place_].kind == Instruction::Kind::repeat) {
      const Instruction repeat = instruction();
      const Loop loop{place_ + 1, repeat.index, repeat.count, steps_};
      const bool runs = loop.times > 0 && loop.begin < loop.end;
      if (runs) loops_.push_back(loop);
      place_ = runs ? loop.begin : loop.end;
    } else {
      return;
    }
  }
}

}  // namespace mpesim
