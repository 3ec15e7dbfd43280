#include "sim/workloads/program/posting.h"

#include <algorithm>
#include <utility>

namespace mpesim {
namespace {

/// What a stretch of a script posts without blocking in between.
struct Posting {
  Operations at_start;
  Operations at_end;
  Operations most;
  bool blocks = false;
  int line = 0;  // Where `most` is reached.

  void then(const Posting& next) {
    if (const Operations joined = std::max(at_end + next.at_start, next.most); joined > most) {
      most = joined;
      line = next.line;
    }
    if (!blocks) at_start += next.at_start;
    at_end = next.blocks ? next.at_end : at_end + next.at_end;
    blocks = blocks || next.blocks;
  }
};

Posting repeated(Posting body, const Instruction& repeat) {
  if (repeat.count == 0) return {};
  if (body.blocks) {
    if (repeat.count > 1) body.then(Posting(body));
    return body;
  }
  const Operations all = body.most * repeat.count;
  return {all, all, all, false, repeat.line};
}

Posting posting_of(const Script& script, std::size_t place, std::size_t end) {
  Posting whole;
  while (place < end) {
    const Instruction& it = script.instructions[place++];
    const bool is_instant = it.kind == Instruction::Kind::compute && it.count == 0;
    if (it.kind == Instruction::Kind::repeat) {
      whole.then(repeated(posting_of(script, std::exchange(place, it.index), it.index), it));
    } else if (!is_instant) {
      const Operations posted(it.blocking ? 0 : 1);
      whole.then({posted, posted, posted, it.blocking, it.line});
    }
  }
  return whole;
}

}  // namespace

PostingPeak posting_peak(const Script& script) {
  const Posting whole = posting_of(script, 0, script.instructions.size());
  return {whole.most, whole.line};
}

}  // namespace mpesim
