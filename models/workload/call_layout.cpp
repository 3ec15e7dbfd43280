#include "models/workload/call_layout.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

namespace mpesim {

std::vector<std::uint32_t> queues_of_calls(const Script& script, const Machine& machine) {
  using Members = std::vector<NodeId>;
  std::vector<std::uint32_t> queues(script.calls.size());
  if (machine.engine.sends == Sends::in_order) return queues;

  const auto members_of = [&](const Call& call) { return call.resolved(machine.nodes).group; };
  std::set<Members> independent;
  for (const Instruction& it : script.instructions) {
    if (it.kind == Instruction::Kind::call && !it.blocking)
      independent.insert(members_of(script.calls[it.index]));
  }
  if (independent.empty()) return queues;

  std::map<std::optional<Members>, std::uint32_t> numbers;
  for (std::size_t index = 0; index < queues.size(); ++index) {
    std::optional<Members> owner = members_of(script.calls[index]);
    if (!independent.contains(*owner)) owner.reset();
    queues[index] = numbers.try_emplace(std::move(owner), numbers.size()).first->second;
  }
  return queues;
}

void CallLayout::add(std::uint32_t queue, Bytes memory) {
  if (queue >= buffers_.size()) buffers_.resize(queue + 1);
  buffers_[queue] = std::max(buffers_[queue], memory);
}

Bytes CallLayout::size() const { return std::reduce(buffers_.begin(), buffers_.end()); }

}  // namespace mpesim
