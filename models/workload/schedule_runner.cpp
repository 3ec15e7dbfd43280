#include "models/workload/schedule_runner.h"

#include <algorithm>
#include <cstring>
#include <functional>

namespace mpesim {

void ScheduleRunner::advance(Processor& core) {
  for (; !receiving_ && next_ < schedule_.entries().size(); ++next_) {
    const Schedule::Entry& entry = schedule_.entries()[next_];
    if (entry.kind == Schedule::Kind::send) {
      ++sending_;
      post(core, Opcode::send, entry);
    } else if (entry.kind == Schedule::Kind::receive) {
      receiving_ = true;
      post(core, Opcode::recv, entry);
      return;
    } else if (sending_ == 0) {
      run_locally(entry);
    } else {
      return;
    }
  }
}

void ScheduleRunner::completed(const Operation& operation) {
  if (operation.code == Opcode::send) {
    --sending_;
  } else {
    receiving_ = false;
    ++next_;
  }
}

void ScheduleRunner::post(Processor& core, Opcode code, const Schedule::Entry& entry) const {
  core.post({.code = code,
             .id = place_.id,
             .peer = place_.order->node_at(entry.peer),
             .context = place_.context,
             .buffer = {place_.base + entry.extent.offset, entry.extent.size}});
}

void ScheduleRunner::run_locally(const Schedule::Entry& entry) const {
  if (place_.memory.empty()) return;
  const ByteSpan from = slice(place_.memory, {place_.base + entry.source, entry.extent.size});
  const ByteSpan to = slice(place_.memory, {place_.base + entry.extent.offset, entry.extent.size});
  if (entry.kind == Schedule::Kind::rearrange) {
    schedule_.rearrangement_at(next_)(to);
  } else if (entry.kind == Schedule::Kind::copy) {
    std::memmove(to.data(), from.data(), from.size());
  } else {
    std::ranges::transform(from, to, to.begin(), std::plus<unsigned char>{});
  }
}

}  // namespace mpesim
