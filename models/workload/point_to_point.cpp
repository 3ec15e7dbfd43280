#include "models/workload/point_to_point.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "models/core/random.h"

namespace mpesim {
namespace {

using Kind = Instruction::Kind;

std::uint64_t digest(NodeId from, int tag, ConstByteSpan bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const std::uint64_t envelope = std::uint64_t{max_nodes} * tag + from.value;
  return Random(std::hash<std::string_view>{}(text), envelope).next();
}

}  // namespace

MessageLayout::MessageLayout(const Script& script) {
  for (const Instruction& instruction : script.instructions) {
    if (instruction.offset) {
      outbox.offset = std::max(outbox.offset, *instruction.offset + instruction.size);
      continue;
    }
    Extent& buffer = instruction.kind == Kind::send   ? outbox
                     : instruction.kind == Kind::recv ? inbox
                                                      : relay;
    buffer.size = std::max(buffer.size, instruction.size);
  }
  inbox.offset = outbox.end();
  relay.offset = inbox.end();
}

void DeliveryChecker::sent(NodeId from, NodeId to, int tag, ConstByteSpan bytes) {
  balances_[to] += digest(from, tag, bytes);
}

void DeliveryChecker::received(NodeId from, NodeId to, int tag, ConstByteSpan bytes) {
  balances_[to] -= digest(from, tag, bytes);
}

void DeliveryChecker::too_long(NodeId node, const Operation& message, Bytes room) {
  overflows_.try_emplace(
      node, fmt::format("node {} was sent {} bytes by node {}, but its receive has room for {}",
                        node.value, message.buffer.size.value, message.peer.value, room.value));
}

std::optional<std::string> DeliveryChecker::fault() const {
  if (!overflows_.empty()) return overflows_.begin()->second;
  for (const auto& [node, balance] : balances_) {
    if (balance == 0) continue;
    return fmt::format(
        "node {} did not receive the bytes that were posted to it; check that no recv writes over "
        "the offsets of a message that is still under way",
        node.value);
  }
  return std::nullopt;
}

void PointToPoint::load(std::uint64_t seed) const {
  if (memory_.empty()) return;
  fill_pattern(memory_.first(layout_.outbox.end().value), seed, 1 + node_.value);
}

void PointToPoint::post(Processor& core, OperationId id, const Instruction& instruction) const {
  const auto [code, own_buffer] =
      instruction.kind == Kind::send   ? std::pair(Opcode::send, layout_.outbox)
      : instruction.kind == Kind::recv ? std::pair(Opcode::recv, layout_.inbox)
                                       : std::pair(Opcode::fwd, layout_.relay);
  const Extent buffer{instruction.offset.value_or(own_buffer.offset), instruction.size};
  if (code == Opcode::send && !memory_.empty() && buffer.size != Bytes{}) {
    deliveries_.sent(node_, instruction.peer, instruction.tag, slice(memory_, buffer));
  }
  core.post_on(instruction.nic, {.code = code,
                                 .id = id,
                                 .peer = instruction.peer,
                                 .next = instruction.next,
                                 .tag = instruction.tag,
                                 .buffer = buffer});
}

void PointToPoint::completed(const Instruction& instruction, const Operation& operation) const {
  if (operation.code == Opcode::send) return;
  if (operation.buffer.size > instruction.size) {
    deliveries_.too_long(node_, operation, instruction.size);
    return;
  }
  if (memory_.empty() || operation.buffer.size == Bytes{}) return;

  const ByteSpan bytes = slice(memory_, operation.buffer);
  deliveries_.received(operation.peer, node_, operation.tag, bytes);
  if (operation.code == Opcode::fwd) deliveries_.sent(node_, operation.next, operation.tag, bytes);
  if (!instruction.offset) std::ranges::fill(bytes, 0);
}

}  // namespace mpesim
