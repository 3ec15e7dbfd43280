#include "sim/workloads/program/posting.h"

#include <algorithm>
#include <set>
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
  std::set<RequestId> posted;
  std::set<RequestId> awaited;

  /// A wait for some requests blocks only if one of them has been posted.
  bool waits_for(const Posting& earlier) const {
    return std::ranges::any_of(awaited, [&](RequestId it) { return earlier.posted.contains(it); });
  }

  void then(const Posting& next) {
    if (next.waits_for(*this)) {
      blocks = true;
      at_end = {};
    }
    posted.insert(next.posted.begin(), next.posted.end());
    awaited.insert(next.awaited.begin(), next.awaited.end());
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
  if (body.blocks || body.waits_for(body)) {
    if (repeat.count > 1) body.then(Posting(body));
    return body;
  }
  const Operations all = body.most * repeat.count;
  return {all, all, all, false, repeat.line, body.posted, body.awaited};
}

Posting posting_of(const Script& script, std::size_t place, std::size_t end) {
  Posting whole;
  while (place < end) {
    const Instruction& it = script.instructions[place++];
    const bool is_instant = it.kind == Instruction::Kind::compute && it.count == 0;
    if (it.kind == Instruction::Kind::repeat) {
      whole.then(repeated(posting_of(script, std::exchange(place, it.index), it.index), it));
    } else if (it.is_wait() && it.kind != Instruction::Kind::wait &&
               !script.awaited_by(it).empty()) {
      whole.then({.awaited = {script.awaited_by(it).begin(), script.awaited_by(it).end()}});
    } else if (!it.blocking) {
      const Operations one(1);
      whole.then({one, one, one, false, it.line, {it.request}});
    } else if (!is_instant) {
      whole.then({.blocks = true, .line = it.line});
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
