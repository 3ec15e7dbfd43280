#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "models/collective/transfer_list.h"
#include "models/core/machine.h"
#include "models/core/plan.h"
#include "models/deprecated.h"
#include "models/workload/call.h"

namespace mpesim {

/// What a call needs from beyond the models.
struct Environment {
  using Proposal = std::variant<std::vector<NodeId>, std::vector<Transfer>>;

  Machine machine;
  std::uint64_t seed = 1;

  /// Asks the broadcast algorithm of this name, which is not built in, for an order or transfers.
  std::function<Proposal(const std::string& name, const Snapshot&)> ask_plugin;

  /// How many links of the interconnect lie between two different nodes.
  std::function<int(NodeId, NodeId)> hops = [](NodeId, NodeId) { return 1; };

  /// Settles what a call leaves to `auto`. It may simulate, so ask before the run starts.
  std::function<Call(const Call&)> tune = [](const Call& call) { return call; };
};

}  // namespace mpesim
