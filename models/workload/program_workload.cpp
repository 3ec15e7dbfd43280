#include "models/workload/program_workload.h"

#include <algorithm>

#include "models/workload/graph_task.h"

namespace mpesim {

ProgramWorkload::ProgramWorkload(Program program, Environment environment)
    : program_(std::move(program)), environment_(std::move(environment)) {
  for (const auto& [node, script] : program_.listed) prepare(*script);
  if (std::cmp_less(program_.listed.size(), environment_.machine.nodes)) prepare(*program_.rest);
  for (NodeId node; node.value < environment_.machine.nodes; ++node.value) {
    if (const Script& script = program_.script_of(node); script.by_rank) prepare_rank(script, node);
  }
}

void ProgramWorkload::prepare(const Script& script) {
  if (script.by_rank || scripts_.contains(&script)) return;
  Prepared prepared{MessageLayout(script), {}};
  for (const Call& call : script.calls) prepared.calls.push_back(bind(call));
  scripts_.emplace(&script, std::move(prepared));
}

void ProgramWorkload::prepare_rank(const Script& script, NodeId rank) {
  const Script own = script.written_out(rank);
  Prepared prepared{MessageLayout(own), std::vector<BoundCall>(script.calls.size())};
  for (std::size_t place = 0; place < own.instructions.size(); ++place) {
    const Instruction& it = own.instructions[place];
    if (it.kind == Instruction::Kind::call)
      prepared.calls[script.instructions[place].index] = bind(own.calls[it.index]);
  }
  ranks_.emplace_hint(ranks_.end(), rank, std::move(prepared));
}

const ProgramWorkload::Prepared& ProgramWorkload::prepared_for(NodeId node) const {
  const Script& script = program_.script_of(node);
  return script.by_rank ? ranks_.at(node) : scripts_.at(&script);
}

BoundCall ProgramWorkload::bind(Call call) {
  const int nodes = environment_.machine.nodes;
  call = call.resolved(nodes);
  auto group = groups_.find(call.group);
  if (group == groups_.end()) {
    // A group's calls follow one another on every member, so one context serves them all.
    const auto context = static_cast<std::uint32_t>(groups_.size() + 1);
    Group members = call.group.empty() ? Group::everyone(nodes) : Group(call.group);
    group = groups_.try_emplace(call.group, std::move(members), context).first;
  }
  const auto& [members, context] = group->second;
  auto shared = calls_.find(call);
  if (shared == calls_.end())
    shared = calls_.try_emplace(call, environment_.tune(call), members, environment_).first;
  return {&shared->second, context};
}

Bytes ProgramWorkload::memory_of(NodeId node) const {
  const Prepared& prepared = prepared_for(node);
  Bytes largest_call;
  for (const BoundCall& bound : prepared.calls) {
    if (bound.call != nullptr) largest_call = std::max(largest_call, bound.call->memory_of(node));
  }
  return prepared.layout.end() + largest_call + nics_.extra_memory_of(node, prepared.layout);
}

std::unique_ptr<Task> ProgramWorkload::task_for(NodeId node, ByteSpan memory) {
  const Script& script = program_.script_of(node);
  const Prepared& prepared = prepared_for(node);
  const PointToPoint point_to_point(node, memory, prepared.layout, deliveries_);
  point_to_point.load(environment_.seed);
  if (script.dependencies)
    return std::make_unique<GraphTask>(script, point_to_point, nics() > 1 ? &nics_ : nullptr);
  return std::make_unique<ScriptTask>(script, prepared.calls, point_to_point,
                                      CallQueue(node, memory, prepared.layout.end()));
}

std::optional<std::string> ProgramWorkload::fault() const {
  for (const auto& [call, shared] : calls_) {
    if (auto fault = shared.fault()) return fault;
  }
  return deliveries_.fault();
}

}  // namespace mpesim
