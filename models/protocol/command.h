// What a core sends its engine, and how a port makes that of an Operation.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "models/core/operation.h"
#include "models/protocol/context.h"

namespace mpesim {

/// The data of a read on an engine's `commands` socket: an Operation, with numbers in the
/// CollectiveTables in place of its pointers.
struct OperationDescriptor {
  Opcode code = Opcode::send;
  std::array<std::uint8_t, 7> reserved{};
  OperationId id = 0;
  NodeId peer;
  NodeId next;
  int tag = 0;
  std::uint32_t context = 0;
  Extent buffer;
  std::uint32_t algorithm = 0;
  std::uint32_t communicator = 0;
};
static_assert(std::has_unique_object_representations_v<OperationDescriptor>, "it has no padding");

/// The transaction that posts `operation`. Its algorithm and group are entered in the tables.
inline Payload& command_for(const Operation& operation, Context& context) {
  CollectiveTables& tables = context.tables;
  return context.payloads.carrying(
      tlm::TLM_READ_COMMAND, 0,
      OperationDescriptor{.code = operation.code,
                          .id = operation.id,
                          .peer = operation.peer,
                          .next = operation.next,
                          .tag = operation.tag,
                          .context = operation.context,
                          .buffer = operation.buffer,
                          .algorithm = tables.algorithms.number_of(operation.algorithm),
                          .communicator = tables.communicators.number_of(operation.group)});
}

/// The tables must have the descriptor's numbers.
inline Operation operation_of(const OperationDescriptor& it, const CollectiveTables& tables) {
  return {it.code,
          it.id,
          it.peer,
          it.next,
          it.tag,
          it.context,
          it.buffer,
          tables.algorithms[it.algorithm],
          tables.communicators[it.communicator]};
}

/// The operation as it completed, from the answer to `command_for`.
inline Operation operation_of(const Payload& command, const Context& context) {
  return operation_of(body_of<OperationDescriptor>(command), context.tables);
}

}  // namespace mpesim
