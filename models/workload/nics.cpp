#include "models/workload/nics.h"

#include <fmt/core.h>

#include <algorithm>

namespace mpesim {
namespace {

template <class Visit>
void for_each_graph_send(const Program& program, const Visit& visit) {
  const auto visit_all = [&](const Script& script) {
    if (!script.dependencies) return;
    for (const Instruction& it : script.instructions) {
      if (it.kind == Instruction::Kind::send) visit(it);
    }
  };
  for (const auto& [node, script] : program.listed) visit_all(*script);
  visit_all(*program.rest);
}

void include_nic(std::vector<std::uint8_t>& nics, std::uint8_t nic) {
  const auto place = std::ranges::lower_bound(nics, nic);
  if (place == nics.end() || *place != nic) nics.insert(place, nic);
}

std::uint8_t place_among(const std::vector<std::uint8_t>& nics, std::uint8_t nic) {
  return std::ranges::lower_bound(nics, nic) - nics.begin();
}

}  // namespace

Nics::Nics(const Program& program) {
  for_each_graph_send(program, [&](const Instruction& send) { include_nic(named_, send.nic); });
  if (count() == 1) return;
  for_each_graph_send(
      program, [&](const Instruction& send) { include_nic(receivers_[send.peer].nics, send.nic); });
}

Bytes Nics::extra_memory_of(NodeId node, const MessageLayout& layout) const {
  const auto receiver = receivers_.find(node);
  if (receiver == receivers_.end()) return {};
  return layout.inbox.size * (receiver->second.nics.size() - 1);
}

void Nics::post(Processor& core, const PointToPoint& node, OperationId id,
                Instruction instruction) {
  if (instruction.kind != Instruction::Kind::send) return post_receive(core, node, id, instruction);
  if (count() > 1 && receivers_.at(instruction.peer).nics.size() > 1) {
    if (!new_sends_.contains(node.node())) core.call_after_posts();
    new_sends_.emplace(node.node(), instruction);
  }
  instruction.nic = place_among(named_, instruction.nic);
  node.post(core, id, instruction);
}

void Nics::post_receive(Processor& core, const PointToPoint& node, OperationId id,
                        Instruction instruction) {
  const auto found = receivers_.find(node.node());
  if (found == receivers_.end() || found->second.nics.size() == 1) {
    instruction.nic = found == receivers_.end() ? 0 : place_among(named_, found->second.nics[0]);
    return node.post(core, id, instruction);
  }
  Receiver& receiver = found->second;
  const Receive receive{&core, &node, id, instruction};
  if (const auto send = receiver.sends.take_oldest(instruction.peer, instruction.tag)) {
    node.post(core, id, matched(receive, send->source, send->item).instruction);
  } else {
    receiver.receives.add(instruction.peer, instruction.tag, receive);
  }
}

// It keeps its own tag. An engine takes one sender's messages in order, and so picks the same one.
Nics::Receive Nics::matched(Receive receive, NodeId sender, std::uint8_t nic) const {
  const Receiver& receiver = receivers_.at(receive.node->node());
  Instruction& it = receive.instruction;
  it.peer = sender;
  it.nic = place_among(named_, nic);
  const MessageLayout& layout = receive.node->layout();
  const std::uint8_t place = place_among(receiver.nics, nic);
  if (place > 0 && !it.offset && layout.inbox.size != Bytes{})
    it.offset = layout.end() + layout.inbox.size * (place - 1);
  return receive;
}

// All are matched together, so that the order of the cores' turns is of no account. Each sender
// then posts the receives of its own, so that the critical path leads back to it.
void Nics::after_posts(NodeId sender) {
  match_new_sends();
  const auto [first, end] = due_.equal_range(sender);
  for (auto it = first; it != end; ++it) {
    const Receive& receive = it->second;
    receive.node->post(*receive.core, receive.id, receive.instruction);
  }
  due_.erase(first, end);
}

void Nics::match_new_sends() {
  for (const auto& [sender, send] : new_sends_) {
    Receiver& receiver = receivers_.at(send.peer);
    if (const auto receive = receiver.receives.take_oldest(sender, send.tag)) {
      due_.emplace(sender, matched(receive->item, sender, send.nic));
    } else {
      receiver.sends.add(sender, send.tag, send.nic);
    }
  }
  new_sends_.clear();
}

void Nics::list_kept(NodeId node, std::vector<Wait>& waits) const {
  const auto receiver = receivers_.find(node);
  if (receiver == receivers_.end()) return;
  for (const auto& [age, kept] : receiver->second.receives.by_age()) {
    const Operation receive{.code = Opcode::recv,
                            .peer = kept.source,
                            .tag = kept.tag,
                            .buffer = {Bytes{}, kept.item.instruction.size}};
    waits.push_back({node, kept.source, describe(receive),
                     kept.source == any_node
                         ? "a request"
                         : fmt::format("a request from node {}", kept.source.value),
                     kept.item.id});
  }
}

}  // namespace mpesim
