#include "models/platform/core.h"

#include <utility>

#include "models/protocol/command.h"

namespace mpesim {

Core::Core(const sc_core::sc_module_name& name, Context& context, NodeId node)
    : sc_module(name), commands("cmd", context.queue), context_(context), node_(node) {
  commands.on_response([this](Payload& command) {
    const Operation operation = operation_of(command, context_);
    --outstanding_;
    last_completion_ = now();
    if (operation.code != Opcode::outside) completed(operation);
  });
}

void Core::reset(std::unique_ptr<Task> task, Bytes busy, Cycles start) {
  commands.reset();
  task_ = std::move(task);
  computations_.clear();
  last_completion_ = computing_ = Cycles{};
  outstanding_ = 0;
  advance_due_ = wakes_too_late_ = false;
  context_.queue.after(start, [this, busy] {
    if (busy != Bytes{}) post({.code = Opcode::outside, .buffer = {Bytes{}, busy}});
    advance_soon();
  });
}

void Core::post(const Operation& operation) {
  ++outstanding_;
  commands.send(command_for(operation, context_));
}

void Core::compute(OperationId id, Cycles length) {
  const bool was_idle = computations_.empty();
  computations_.push({id, length});
  if (was_idle) start_computation();
}

void Core::wake_at(Cycles cycle) {
  if (cycle > context_.queue.horizon()) {
    wakes_too_late_ = true;
  } else {
    context_.queue.sleep(saturating_sub(cycle, now()), [this] { advance_soon(); });
  }
}

void Core::start_computation() {
  context_.queue.spend({Activity::compute, node_, node_, computations_.front().length}, [this] {
    const Computation done = computations_.pop();
    const Operation operation{.code = Opcode::compute, .id = done.id};
    computing_ += done.length;
    last_completion_ = now();
    context_.queue.report_done(node_, operation);
    if (!computations_.empty()) start_computation();
    completed(operation);
  });
}

void Core::completed(const Operation& operation) {
  task_->completed(operation);
  advance_soon();
}

void Core::advance_soon() {
  if (std::exchange(advance_due_, true)) return;
  context_.queue.in_stage(Stage::post, [this] {
    advance_due_ = false;
    task_->advance(*this);
  });
}

}  // namespace mpesim
