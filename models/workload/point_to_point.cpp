#include "models/workload/point_to_point.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include "models/core/random.h"

namespace mpesim {
namespace {

using Kind = Instruction::Kind;

std::uint64_t digest(NodeId from, int tag, ConstByteSpan bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const std::uint64_t envelope = std::uint64_t{max_nodes} * tag + from.value;
  return Random(std::hash<std::string_view>{}(text), envelope).next();
}

bool overlaps_others(const Script& script, const Instruction& it) {
  return it.kind == Kind::recv && !it.offset && it.size != Bytes{} &&
         (!it.blocking || script.dependencies);
}

/// Gives each such receive room for every time that it can be posted without being waited for.
class InboxCounter {
 public:
  explicit InboxCounter(const Script& script) : script_(script) {
    walk(0, script.instructions.size());
  }

  std::vector<MessageLayout::OwnInboxes> take() { return std::move(inboxes_); }

 private:
  void walk(std::uint32_t place, std::size_t end) {
    while (place < end) {
      const Instruction& it = script_.instructions[place];
      if (overlaps_others(script_, it)) {
        unawaited_.push_back(inboxes_.size());
        inboxes_.push_back({place, {Bytes{}, it.size}});
      }
      if (it.kind == Kind::wait || it.kind == Kind::wait_for) waits_.push_back(&it);
      if (it.kind == Kind::repeat && it.count > 0) walk_repeat(place + 1, it);
      place = it.kind == Kind::repeat ? it.index : place + 1;
    }
  }

  void walk_repeat(std::uint32_t begin, const Instruction& repeat) {
    const std::size_t first_receive = unawaited_.size();
    const std::size_t first_wait = waits_.size();
    walk(begin, repeat.index);
    const auto is_awaited = [&](std::size_t inbox) {
      const RequestId request = script_.instructions[inboxes_[inbox].place].request;
      return std::ranges::any_of(
          std::span(waits_).subspan(first_wait),
          [&](const Instruction* wait) { return script_.covers(*wait, request); });
    };
    unawaited_.erase(
        std::remove_if(unawaited_.begin() + first_receive, unawaited_.end(), is_awaited),
        unawaited_.end());
    for (const std::size_t inbox : std::span(unawaited_).subspan(first_receive))
      inboxes_[inbox].all.size = inboxes_[inbox].all.size * repeat.count;
  }

  const Script& script_;
  std::vector<MessageLayout::OwnInboxes> inboxes_;
  std::vector<std::size_t> unawaited_;  // Those that no repeat around them has waited for so far.
  std::vector<const Instruction*> waits_;
};

}  // namespace

MessageLayout::MessageLayout(const Script& script, const Machine& machine) {
  const bool separates = machine.data && machine.engine.eager_bytes != Bytes{};
  for (const Instruction& instruction : script.instructions) {
    if (separates && overlaps_others(script, instruction)) continue;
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
  if (separates) own_inboxes = InboxCounter(script).take();
  for (Bytes next = relay.end(); OwnInboxes & it : own_inboxes) {
    it.all.offset = next;
    next = it.all.end();
  }
}

Extent MessageLayout::inbox_of(std::uint32_t place, Bytes size, std::uint64_t passes) const {
  const auto own = std::ranges::lower_bound(own_inboxes, place, {}, &OwnInboxes::place);
  if (own == own_inboxes.end() || own->place != place) return inbox;
  return {own->all.offset + size * (passes % (own->all.size.value / size.value)), size};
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

void PointToPoint::post(Processor& core, OperationId id, const Instruction& instruction,
                        std::uint64_t passes) const {
  const auto [code, own_buffer] =
      instruction.kind == Kind::send ? std::pair(Opcode::send, layout_.outbox)
      : instruction.kind == Kind::recv
          ? std::pair(Opcode::recv, layout_.inbox_of(id, instruction.size, passes))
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
