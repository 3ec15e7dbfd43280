#include "sim/backends/rtl/rtl_core.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace mpesim {
namespace {

rtl::Op op_of(Opcode code) {
  switch (code) {
    case Opcode::send: return rtl::Op::send;
    case Opcode::recv: return rtl::Op::recv;
    case Opcode::fwd: return rtl::Op::fwd;
    case Opcode::bcast: return rtl::Op::bcast;
    default: throw std::logic_error("the RTL has no such command");
  }
}

PortUsage usage_of(const rtl::Counts& counts) {
  return {counts.transfers, Bytes{counts.bytes}, Cycles{counts.busy}, Cycles{counts.waiting}};
}

}  // namespace

RtlCore::RtlCore(rtl::Pins& pins, NodeId node, int slots, Workload& workload, bool has_data)
    : pins_(pins),
      node_(node),
      memory_(has_data ? workload.memory_of(node).value : 0),
      task_(workload.task_for(node, memory_)),
      slots_(slots) {}

bool RtlCore::step(Cycles cycle) {
  now_ = cycle;
  announced_.clear();
  if (std::exchange(outside_, pins_.signals(node_.value).outside)) done_ = now_;
  const bool transferred = collect_transfers();
  if (collect_computation() || transferred || cycle == Cycles{}) task_->advance(*this);
  while (collect_computation()) task_->advance(*this);
  return done_ == now_ || outside_ || !computations_.empty();
}

bool RtlCore::collect_transfers() {
  const rtl::Signals& signals = pins_.signals(node_.value);
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (!slots_[slot]) continue;
    if ((signals.matched >> slot & 1) != 0) slots_[slot]->buffer.size = Bytes{signals.matched_size};
    if ((signals.done >> slot & 1) == 0) continue;
    done_ = now_;
    task_->completed(*std::exchange(slots_[slot], std::nullopt));
  }
  return signals.done != 0;
}

bool RtlCore::collect_computation() {
  if (computations_.empty() || computations_.front().end > now_) return false;
  const Computation over = computations_.front();
  computations_.pop_front();
  computing_ += over.length;
  done_ = now_;
  task_->completed({.code = Opcode::compute, .id = over.id});
  return true;
}

void RtlCore::post(const Operation& operation) {
  // The engine takes the commands of one cycle in the order of their slots.
  const auto slot = std::ranges::find_if(slots_, [](const auto& it) { return !it; });
  if (slot == slots_.end()) {
    overflowed_ = true;
    return;
  }
  *slot = operation;
  const bool is_bcast = operation.code == Opcode::bcast;
  if (is_bcast && operation.peer == node_) announced_.push_back({bcasts_, operation.buffer.size});
  const auto word = [](auto value) { return static_cast<std::uint32_t>(value); };
  pins_.post(node_.value, static_cast<int>(slot - slots_.begin()),
             {op_of(operation.code), word(operation.peer.value), word(operation.next.value),
              is_bcast ? bcasts_++ : word(operation.tag), word(operation.buffer.offset.value),
              word(operation.buffer.size.value)});
}

void RtlCore::compute(OperationId id, Cycles length) {
  const Cycles start = computations_.empty() ? now_ : computations_.back().end;
  computations_.push_back({id, length, start + length});
}

NodeUsage RtlCore::usage() const {
  const rtl::Signals& signals = pins_.signals(node_.value);
  return {usage_of(signals.transmit), usage_of(signals.receive), computing_, done_};
}

void RtlCore::list_waits(std::vector<Wait>& waits) const {
  for (const std::optional<Operation>& it : slots_) {
    if (!it) continue;
    const bool has_one_peer = it->code == Opcode::send || it->code == Opcode::recv;
    waits.push_back({node_, has_one_peer ? it->peer : any_node, describe(*it),
                     has_one_peer ? fmt::format("node {}", it->peer.value) : "its neighbours",
                     it->id});
    task_->explain(waits.back());
  }
}

}  // namespace mpesim
