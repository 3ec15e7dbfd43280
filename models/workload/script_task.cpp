#include "models/workload/script_task.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace mpesim {
namespace {

std::vector<CallQueue> alone(CallQueue queue) {
  std::vector<CallQueue> queues;
  queues.push_back(std::move(queue));
  return queues;
}

/// An instruction's own operation has its place for an id.
bool is_of_call(OperationId id) { return id > UINT32_MAX; }

}  // namespace

ScriptTask::ScriptTask(const Script& script, std::span<const BoundCall> calls,
                       const PointToPoint& point_to_point, CallQueue call_queue)
    : ScriptTask(script, calls, point_to_point, alone(std::move(call_queue))) {}

ScriptTask::ScriptTask(const Script& script, std::span<const BoundCall> calls,
                       const PointToPoint& point_to_point, std::vector<CallQueue> queues)
    : calls_(calls),
      cursor_(script, point_to_point.node()),
      point_to_point_(point_to_point),
      queues_(std::move(queues)) {
  for (std::uint32_t number = 0; CallQueue & queue : queues_) queue.serve(*this, number++);
}

void ScriptTask::advance(Processor& core) {
  if (queues_.size() == 1) queues_.front().advance(core);
  std::ranges::sort(due_);  // No result may depend on the order of one cycle's completions.
  for (const std::uint32_t number : due_) queues_[number].advance(core);
  due_.clear();

  while (resume() && !cursor_.at_end()) {
    latest_ = cursor_.place();
    if (start(core, cursor_.instruction())) {
      cursor_.step();
    } else {
      cursor_.step_idly();
    }
  }
}

bool ScriptTask::resume() {
  bool is_over = false;
  switch (awaiting_) {
    case Awaiting::nothing: return true;
    case Awaiting::itself: return false;
    case Awaiting::everything: is_over = outstanding_ == 0 && requests_.take_all({}); break;
    case Awaiting::all_listed: is_over = requests_.take_all(script().awaited_by(latest())); break;
    case Awaiting::any_listed: is_over = requests_.take_any(script().awaited_by(latest())); break;
  }
  if (is_over) awaiting_ = Awaiting::nothing;
  return is_over;
}

bool ScriptTask::start(Processor& core, const Instruction& instruction) {
  using Kind = Instruction::Kind;
  if (instruction.is_wait()) return start_wait(instruction);

  ++outstanding_;
  if (instruction.blocking) {
    awaiting_ = Awaiting::itself;
  } else if (!script().request_lists.empty()) {
    requests_.posted(instruction.request);
  }
  if (instruction.kind == Kind::compute) {
    core.compute(latest_, Cycles{instruction.count});
    return instruction.count > 0;
  }
  if (instruction.kind == Kind::call) {
    const auto& [call, context, number] = calls_[instruction.index];
    queues_[number].add(*call, context, latest_);
    queues_[number].advance(core);
  } else {
    point_to_point_.post(core, latest_, instruction, cursor_.passes());
  }
  return true;
}

bool ScriptTask::start_wait(const Instruction& wait) {
  using Kind = Instruction::Kind;
  awaiting_ = wait.kind == Kind::wait       ? Awaiting::everything
              : wait.kind == Kind::wait_for ? Awaiting::all_listed
                                            : Awaiting::any_listed;
  return wait.kind == Kind::wait_any && requests_.any_active(script().awaited_by(wait));
}

void ScriptTask::completed(const Operation& operation) {
  if (is_of_call(operation.id)) {
    const std::uint32_t number = CallQueue::number_in(operation.id);
    queues_[number].completed(operation);
    if (queues_.size() > 1) due_.push_back(number);
    return;
  }
  const Instruction instruction = cursor_.instruction_at(operation.id);
  if (instruction.kind != Instruction::Kind::compute)
    point_to_point_.completed(instruction, operation);
  finish(instruction);
}

void ScriptTask::finish(const Instruction& instruction) {
  --outstanding_;
  if (instruction.blocking) {
    awaiting_ = Awaiting::nothing;
  } else if (!script().request_lists.empty()) {
    requests_.finished(instruction.request);
  }
}

bool ScriptTask::is_waited_for(const Instruction& instruction) const {
  return awaiting_ != Awaiting::nothing && latest().is_wait() &&
         script().covers(latest(), instruction.request);
}

void ScriptTask::explain(Wait& wait) const {
  if (!wait.id) return;
  const CallQueue* const queue =
      is_of_call(*wait.id) ? &queues_[CallQueue::number_in(*wait.id)] : nullptr;
  const Instruction& stuck =
      script().instructions[queue != nullptr ? queue->oldest_place() : *wait.id];
  wait.line = stuck.line;

  if (queue != nullptr) {
    const GroupCall& call = *calls_[stuck.index].call;
    wait.operation = describe(call.call(), stuck.blocking);
    // The engine knows only of the barrier with which such a call starts.
    if (!call.is_chain() && call.call().collective != "barrier" &&
        wait.awaited.ends_with("barrier"))
      wait.awaited = fmt::format("node {} to make the same call", wait.peer.value);
  } else if (stuck.request == sendrecv_request) {
    wait.operation = fmt::format("sendrecv's {}", wait.operation);
    return;
  }
  if (is_waited_for(stuck) && latest().line > 0)
    wait.awaited += fmt::format(", and so does its wait on line {}", latest().line);
}

}  // namespace mpesim
