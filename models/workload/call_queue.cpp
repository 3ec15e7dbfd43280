#include "models/workload/call_queue.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace mpesim {

void CallQueue::advance(Processor& core) {
  while (true) {
    if (runner_) {
      runner_->advance(core);
      if (!runner_->finished()) return;
      finish_oldest();
    }
    if (unposted_.empty()) return;
    std::optional<Operation> opening = unposted_.front().call->opening(base_);
    if (!posted_.empty() && (!opening || !std::prev(posted_.end())->call->is_chain())) return;

    const bool is_oldest = posted_.empty();
    posted_.push(unposted_.pop());
    if (is_oldest) load_oldest();
    if (opening) {
      opening->id = id - number_;
      core.post(*opening);
    } else {
      run_schedule();
    }
  }
}

void CallQueue::completed(const Operation& operation) {
  if (operation.code == Opcode::bcast) {
    finish_oldest();
  } else if (operation.code == Opcode::barrier) {
    run_schedule();
  } else {
    runner_->completed(operation);
  }
}

ByteSpan CallQueue::buffer_of(const GroupCall& call) const {
  return slice(memory_, {base_, call.memory_of(node_)});
}

void CallQueue::load_oldest() {
  if (memory_.empty()) return;
  const GroupCall& call = *posted_.front().call;
  if (std::exchange(buffer_used_, true)) std::ranges::fill(buffer_of(call), 0);
  call.load(node_, buffer_of(call));
}

void CallQueue::run_schedule() {
  const auto& [call, context, place] = posted_.front();
  runner_ = std::make_unique<ScheduleRunner>(
      call->take_schedule(node_), ScheduleRunner::Place{&call->order(), memory_, base_,
                                                        id - number_, context, &call->problem()});
}

void CallQueue::finish_oldest() {
  runner_.reset();
  const auto [call, context, place] = posted_.pop();
  if (!memory_.empty()) call->check(node_, buffer_of(*call));
  if (!posted_.empty()) load_oldest();
  if (owner_ != nullptr) owner_->call_finished(place);
}

}  // namespace mpesim
