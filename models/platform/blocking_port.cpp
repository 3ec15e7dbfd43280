#include "models/platform/blocking_port.h"

#include "models/protocol/command.h"

namespace mpesim {

BlockingPort::BlockingPort(const sc_core::sc_module_name& name, Context& context)
    : sc_module(name), commands("commands", context.queue), context_(context) {
  commands.on_response([this](Payload& command) {
    const Operation operation = operation_of(command, context_);
    completed_.emplace(operation.id, operation);
    completion_.notify();
  });
}

OperationId BlockingPort::post(Operation operation) {
  operation.id = next_id_++;
  commands.send(command_for(operation, context_));
  return operation.id;
}

Operation BlockingPort::wait_for(OperationId id) {
  while (!completed_.contains(id)) sc_core::wait(completion_);
  return completed_.extract(id).mapped();
}

}  // namespace mpesim
