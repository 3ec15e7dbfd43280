#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>

#include "models/core/operation.h"
#include "models/engine/register_map.h"
#include "models/protocol/context.h"

namespace mpesim {

/// The one planner that every node's registers use for that value of MPE_ALGORITHM, or null.
const Planner* chain_planner(std::uint32_t algorithm);

/// The registers in which a core describes its next operation. They keep their values.
class CommandRegisters {
 public:
  struct Command {
    Operation operation;
    mpe_status status = MPE_OK;  ///< Why no engine may be sent it, if that is so.
  };

  CommandRegisters(Context& context, NodeId node) : context_(&context), node_(node) {}

  /// Whether that register is one of those that read back what was written.
  static bool holds(std::uint64_t offset) { return offset >= MPE_ID && offset < MPE_COMMAND; }
  std::uint32_t& at(std::uint64_t offset) { return words_.at((offset - MPE_ID) / 4); }

  void add_member(std::uint32_t node);
  void clear_group();
  std::uint32_t group_size() const { return members_.size(); }

  /// What a store of `code` to MPE_COMMAND asks for.
  Command command(std::uint32_t code);

 private:
  bool exists(NodeId node) const { return node.value >= 0 && node.value < context_->machine.nodes; }
  mpe_status fill_in(Operation& operation, std::uint32_t code);
  mpe_status fill_in_group(Operation& operation);

  Context* context_;
  NodeId node_;
  std::array<std::uint32_t, (MPE_COMMAND - MPE_ID) / 4> words_{};
  std::set<NodeId> members_;
  bool has_bad_member_ = false;
  std::optional<const Group*> group_;  // Once a command has used these members.
};

}  // namespace mpesim
