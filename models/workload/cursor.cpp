#include "models/workload/cursor.h"

namespace mpesim {

void Cursor::settle() {
  while (true) {
    if (!loops_.empty() && place_ == loops_.back().end) {
      if (--loops_.back().times_left > 0) {
        place_ = loops_.back().begin;
      } else {
        loops_.pop_back();
      }
    } else if (!at_end() && script_.instructions[place_].kind == Instruction::Kind::repeat) {
      const Instruction repeat = instruction();
      const Loop loop{place_ + 1, repeat.index, repeat.count};
      const bool runs = loop.times_left > 0 && loop.begin < loop.end;
      if (runs) loops_.push_back(loop);
      place_ = runs ? loop.begin : loop.end;
    } else {
      return;
    }
  }
}

}  // namespace mpesim
