#include "models/workload/graph_task.h"

#include <algorithm>

namespace mpesim {

GraphTask::GraphTask(const Script& script, const PointToPoint& point_to_point, Nics* nics)
    : script_(script),
      point_to_point_(point_to_point),
      nics_(nics),
      unmet_(script.instructions.size()) {
  for (const Dependency& dependency : *script.dependencies) ++unmet_[dependency.then];
  for (std::uint32_t index = 0; index < unmet_.size(); ++index) {
    if (unmet_[index] == 0) ready_.push(index);
  }
}

void GraphTask::advance(Processor& core) {
  while (true) {
    if (!to_start_.empty()) {
      start_computing(core, to_start_.pop());
      continue;
    }
    if (ready_.empty()) return;
    const std::uint32_t index = ready_.top();
    ready_.pop();
    if (script_.instructions[index].kind == Instruction::Kind::compute) {
      queue_computation(index);
    } else {
      post(core, index);
    }
  }
}

void GraphTask::post(Processor& core, std::uint32_t index) {
  Instruction instruction = script_.instructions[index];
  if (nics_ != nullptr) {
    nics_->post(core, point_to_point_, index, instruction);
  } else {
    instruction.nic = 0;
    point_to_point_.post(core, index, instruction);
  }
  release_dependents(index, true);
}

void GraphTask::queue_computation(std::uint32_t index) {
  const std::size_t cpu = script_.instructions[index].cpu;
  if (cpu >= cpus_.size()) cpus_.resize(cpu + 1);
  if (cpus_[cpu].empty()) to_start_.push(index);
  cpus_[cpu].push(index);
}

void GraphTask::free_cpu(std::uint8_t cpu) {
  cpus_[cpu].pop();
  if (!cpus_[cpu].empty()) to_start_.push(cpus_[cpu].front());
}

void GraphTask::start_computing(Processor& core, std::uint32_t index) {
  release_dependents(index, true);
  const Instruction& instruction = script_.instructions[index];
  if (instruction.count == 0) {
    free_cpu(instruction.cpu);
    finish(index);  // At once, so that what follows it keeps its place in this cycle's order.
  } else {
    core.compute_on(instruction.cpu, index, Cycles{instruction.count});
  }
}

void GraphTask::completed(const Operation& operation) {
  const Instruction& instruction = script_.instructions[operation.id];
  if (instruction.kind == Instruction::Kind::compute) {
    free_cpu(instruction.cpu);
  } else {
    point_to_point_.completed(instruction, operation);
  }
  finish(static_cast<std::uint32_t>(operation.id));
}

void GraphTask::list_unposted(std::vector<Wait>& waits) const {
  if (nics_ != nullptr) nics_->list_kept(point_to_point_.node(), waits);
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
