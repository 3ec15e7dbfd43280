#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "models/collective/reduction.h"
#include "models/core/plan.h"

namespace mpesim {

/// A broadcast or another collective, as a user asks for it.
struct Call {
  std::string collective;  ///< Empty for a broadcast.
  std::string algorithm;
  Bytes size;
  std::optional<NodeId> root;  ///< The group's first node, unless it is given.
  std::optional<std::uint64_t> segments;
  std::optional<Steps> steps;
  std::vector<NodeId> order;  ///< Takes the place of the algorithm's own, unless it is empty.
  std::vector<NodeId> group;  ///< Ascending. Every node, if it is empty.
  bool barrier = true;  ///< Whether single transfers wait for every node. A chain has its own rule.
  Reduction reduction{};

  bool is_broadcast() const { return collective.empty(); }
  NodeId root_or_first() const { return root.value_or(group.empty() ? NodeId{0} : group.front()); }

  /// The one spelling of this call on a machine of `nodes`, so that equal calls compare equal.
  Call resolved(int nodes) const {
    Call same = *this;
    same.root = root_or_first();
    if (std::cmp_equal(group.size(), nodes)) same.group.clear();
    return same;
  }

  // NOLINTNEXTLINE(readability-implicit-bool-conversion): the compiler writes that comparison.
  auto operator<=>(const Call&) const = default;
};

/// Such as "iallreduce of 12 bytes on group [0, 2]".
std::string describe(const Call& call, bool blocking);

}  // namespace mpesim
