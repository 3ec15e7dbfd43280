#pragma once

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

#include "models/core/units.h"
#include "sim/mpi/include/mpi.h"

namespace mpesim::mpi {

/// An MPI group: nodes, in the order of their ranks. A node's number is its rank in the world.
class Members {
 public:
  explicit Members(std::vector<NodeId> nodes) : nodes_(std::move(nodes)) {}

  int size() const { return static_cast<int>(nodes_.size()); }
  const std::vector<NodeId>& nodes() const { return nodes_; }
  NodeId operator[](int rank) const { return nodes_[rank]; }
  bool contains(NodeId node) const { return rank_of(node) != MPI_UNDEFINED; }

  /// MPI_UNDEFINED for one that is no member.
  int rank_of(NodeId node) const {
    if (node.value < size() && nodes_[node.value] == node) return node.value;
    for (int rank = static_cast<int>(ranks_.size()); rank < size(); ++rank)
      ranks_.emplace(nodes_[rank].value, rank);
    const auto found = ranks_.find(node.value);
    return found != ranks_.end() ? found->second : MPI_UNDEFINED;
  }

  /// MPI_IDENT, MPI_SIMILAR or MPI_UNEQUAL.
  int compare(const Members& other) const {
    if (nodes_ == other.nodes_) return MPI_IDENT;
    const bool has_all = std::ranges::all_of(nodes_, [&](NodeId it) { return other.contains(it); });
    return has_all && size() == other.size() ? MPI_SIMILAR : MPI_UNEQUAL;
  }

 private:
  std::vector<NodeId> nodes_;
  mutable std::unordered_map<int, int> ranks_;  // Filled when it is first needed.
};

using MembersPointer = std::shared_ptr<const Members>;

}  // namespace mpesim::mpi
