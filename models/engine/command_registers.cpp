#include "models/engine/command_registers.h"

#include <string_view>
#include <vector>

#include "models/collective/broadcasts.h"
#include "models/core/named.h"

namespace mpesim {

const Planner* chain_planner(std::uint32_t algorithm) {
  static const std::vector<ChainPlanner> planners = [] {
    std::vector<ChainPlanner> all;
    for (const std::string_view name :
         {"ap", "apoc1", "apoc", "apoc_exact", "ap_eager", "apoc_eager"})
      all.emplace_back(std::get<ChainRule>(named(broadcast_algorithms(), name).rule));
    return all;
  }();
  return algorithm < planners.size() ? &planners[algorithm] : nullptr;
}

void CommandRegisters::add_member(std::uint32_t node) {
  const NodeId member(static_cast<int>(node));
  if (exists(member)) {
    members_.insert(member);
  } else {
    has_bad_member_ = true;
  }
  group_.reset();
}

void CommandRegisters::clear_group() {
  members_.clear();
  has_bad_member_ = false;
  group_.reset();
}

CommandRegisters::Command CommandRegisters::command(std::uint32_t code) {
  const Bytes address{std::uint64_t{at(MPE_ADDRESS_HIGH)} << 32 | at(MPE_ADDRESS_LOW)};
  Operation operation{.id = at(MPE_ID),
                      .peer = NodeId(static_cast<int>(at(MPE_PEER))),
                      .tag = static_cast<int>(at(MPE_TAG)),
                      .buffer = {address, Bytes{at(MPE_SIZE)}}};
  const mpe_status status = fill_in(operation, code);
  return {operation,
          status == MPE_OK && operation.buffer.size > max_message ? MPE_BAD_SIZE : status};
}

mpe_status CommandRegisters::fill_in(Operation& operation, std::uint32_t code) {
  const bool has_source = exists(operation.peer) || operation.peer == any_node;
  switch (code) {
    case MPE_SEND:
      operation.code = Opcode::send;
      return exists(operation.peer) ? MPE_OK : MPE_BAD_NODE;
    case MPE_RECV: operation.code = Opcode::recv; return has_source ? MPE_OK : MPE_BAD_NODE;
    case MPE_FWD:
      operation.code = Opcode::fwd;
      operation.next = NodeId(static_cast<int>(at(MPE_NEXT)));
      return has_source && exists(operation.next) ? MPE_OK : MPE_BAD_NODE;
    case MPE_BCAST:
      operation.code = Opcode::bcast;
      operation.tag = 0;
      operation.algorithm = chain_planner(at(MPE_ALGORITHM));
      if (!exists(operation.peer)) return MPE_BAD_NODE;
      return operation.algorithm != nullptr ? fill_in_group(operation) : MPE_BAD_ALGORITHM;
    case MPE_BARRIER:
      operation = {.code = Opcode::barrier,
                   .id = operation.id,
                   .peer = members_.empty() ? NodeId{0} : *members_.begin()};
      return fill_in_group(operation);
    default: return MPE_BAD_COMMAND;
  }
}

mpe_status CommandRegisters::fill_in_group(Operation& operation) {
  if (has_bad_member_) return MPE_BAD_GROUP;
  if (members_.empty()) return MPE_OK;
  if (!members_.contains(node_) || !members_.contains(operation.peer)) return MPE_BAD_GROUP;
  if (!group_) group_ = context_->tables.group_of({members_.begin(), members_.end()});
  operation.group = *group_;
  return MPE_OK;
}

}  // namespace mpesim
