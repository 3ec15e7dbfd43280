#include "models/workload/script_task.h"

namespace mpesim {

void ScriptTask::advance(Processor& core) {
  call_queue_.advance(core);
  while (!blocked() && !cursor_.at_end()) {
    awaiting_ = start(core, cursor_.instruction(), cursor_.place());
    cursor_.step();
  }
}

bool ScriptTask::blocked() const {
  switch (awaiting_) {
    case Awaiting::nothing: return false;
    case Awaiting::itself: return true;
    case Awaiting::calls: return !call_queue_.empty();
    case Awaiting::everything: return !idle();
  }
  return false;
}

ScriptTask::Awaiting ScriptTask::start(Processor& core, const Instruction& instruction,
                                       OperationId id) {
  using Kind = Instruction::Kind;
  if (instruction.kind == Kind::wait) return Awaiting::everything;
  if (instruction.kind == Kind::call) {
    call_queue_.add(*calls_[instruction.index].call, calls_[instruction.index].context);
    call_queue_.advance(core);
    return instruction.blocking ? Awaiting::calls : Awaiting::nothing;
  }
  ++outstanding_;
  if (instruction.kind == Kind::compute) {
    core.compute(id, Cycles{instruction.count});
  } else {
    point_to_point_.post(core, id, instruction);
  }
  return instruction.blocking ? Awaiting::itself : Awaiting::nothing;
}

void ScriptTask::completed(const Operation& operation) {
  if (operation.id == CallQueue::id) {
    call_queue_.completed(operation);
    return;
  }
  const Instruction instruction = cursor_.instruction_at(operation.id);
  if (instruction.kind != Instruction::Kind::compute)
    point_to_point_.completed(instruction, operation);
  if (instruction.blocking) awaiting_ = Awaiting::nothing;
  --outstanding_;
}

}  // namespace mpesim
