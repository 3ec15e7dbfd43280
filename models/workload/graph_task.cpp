#include "models/workload/graph_task.h"

#include <algorithm>

namespace mpesim {

GraphTask::GraphTask(const Script& script, const PointToPoint& point_to_point)
    : script_(script), point_to_point_(point_to_point), unmet_(script.instructions.size()) {
  for (const Dependency& dependency : *script.dependencies) ++unmet_[dependency.then];
  for (std::uint32_t index = 0; index < unmet_.size(); ++index) {
    if (unmet_[index] == 0) ready_.push(index);
  }
}

void GraphTask::advance(Processor& core) {
  while (true) {
    if (!computing_ && !to_compute_.empty()) {
      start_computing(core, to_compute_.pop());
      continue;
    }
    if (ready_.empty()) return;
    const std::uint32_t index = ready_.top();
    ready_.pop();
    const Instruction& instruction = script_.instructions[index];
    if (instruction.kind == Instruction::Kind::compute) {
      to_compute_.push(index);
    } else {
      point_to_point_.post(core, index, instruction);
      release_dependents(index, true);
    }
  }
}

void GraphTask::start_computing(Processor& core, std::uint32_t index) {
  release_dependents(index, true);
  const Cycles length{script_.instructions[index].count};
  if (length == Cycles{}) {
    finish(index);  // At once, so that what follows it keeps its place in this cycle's order.
  } else {
    computing_ = true;
    core.compute(index, length);
  }
}

void GraphTask::completed(const Operation& operation) {
  const Instruction& instruction = script_.instructions[operation.id];
  if (instruction.kind == Instruction::Kind::compute) {
    computing_ = false;
  } else {
    point_to_point_.completed(instruction, operation);
  }
  finish(static_cast<std::uint32_t>(operation.id));
}

void GraphTask::finish(std::uint32_t index) {
  ++done_;
  release_dependents(index, false);
}

void GraphTask::release_dependents(std::uint32_t index, bool on_start) {
  const std::vector<Dependency>& all = *script_.dependencies;
  for (auto it = std::ranges::lower_bound(all, index, {}, &Dependency::first);
       it != all.end() && it->first == index; ++it) {
    if (it->on_start == on_start && --unmet_[it->then] == 0) ready_.push(it->then);
  }
}

}  // namespace mpesim
