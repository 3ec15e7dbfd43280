#include "models/workload/schedule_runner.h"

#include <cstring>

namespace mpesim {

void ScheduleRunner::advance(Processor& core) {
  for (; !under_way_ && next_ < schedule_.entries().size(); ++next_) {
    const Schedule::Entry& entry = schedule_.entries()[next_];
    __builtin_prefetch(&entry + 1);  // The host follows too few of the ranks' lists by itself.
    if (entry.kind == Schedule::Kind::send) {
      ++sending_;
      post(core, Opcode::send, entry);
    } else if (entry.kind == Schedule::Kind::receive) {
      under_way_ = true;
      post(core, Opcode::recv, entry);
      return;
    } else if (sending_ == 0) {
      run_locally(entry);
      if (const Cycles length = length_of(entry); length != Cycles{}) {
        under_way_ = true;
        core.compute(place_.id, length);
        return;
      }
    } else {
      return;
    }
  }
}

void ScheduleRunner::completed(const Operation& operation) {
  if (operation.code == Opcode::send) {
    --sending_;
  } else {
    under_way_ = false;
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

Cycles ScheduleRunner::length_of(const Schedule::Entry& local_step) const {
  if (local_step.kind != Schedule::Kind::combine || place_.problem == nullptr) return {};
  return place_.problem->time_to_combine(local_step.extent.size);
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
    (place_.problem != nullptr ? place_.problem->reduction : Reduction{}).combine(from, to);
  }
}

}  // namespace mpesim
