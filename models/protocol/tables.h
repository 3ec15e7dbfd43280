#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "models/core/plan.h"

namespace mpesim {

/// Gives things the numbers by which messages name them. Number 0 stands for none.
template <class Item>
class NumberedTable {
 public:
  /// Enters the item, if it is new. It must last as long as messages name it.
  std::uint32_t number_of(const Item* item) { return item == nullptr ? 0 : enter(item); }

  bool has(std::uint32_t number) const { return number < items_.size(); }
  const Item* operator[](std::uint32_t number) const { return items_[number]; }

  void clear() {
    items_.resize(1);
    numbers_.clear();
  }

 private:
  // Out of line, since most operations name nothing.
  [[gnu::noinline]] std::uint32_t enter(const Item* item) {
    const auto [entry, is_new] = numbers_.try_emplace(item, items_.size());
    if (is_new) items_.push_back(item);
    return entry->second;
  }

  std::vector<const Item*> items_{nullptr};
  std::map<const Item*, std::uint32_t> numbers_;
};

/// What every engine and the status register are configured with. A run begins with empty tables.
class CollectiveTables {
 public:
  NumberedTable<Group> communicators;  ///< Number 0 is every node.
  NumberedTable<Planner> algorithms;   ///< Number 0 makes no chain, and so is a barrier.

  const Group& members_of(std::uint32_t communicator) const {
    return communicator == 0 ? everyone_ : *communicators[communicator];
  }

  /// The run's one group of these nodes, which are in ascending order. Null if that is every node.
  const Group* group_of(const std::vector<NodeId>& members) {
    if (members == everyone_.members()) return nullptr;
    return &groups_.try_emplace(members, members).first->second;
  }

  void reset(int nodes) {
    groups_.clear();
    communicators.clear();
    algorithms.clear();
    if (everyone_.size() != nodes) everyone_ = Group::everyone(nodes);
  }

 private:
  Group everyone_;
  std::map<std::vector<NodeId>, Group> groups_;
};

/// The plans of the Bcasts under way, by the status register's numbers. In hardware each engine
/// works out the same one. Here they share it, or a Bcast would cost the square of its members.
class SharedPlans {
 public:
  void add(std::uint32_t number, Plan plan, int members) {
    plans_.try_emplace(number, Shared{std::move(plan), members});
  }

  /// Shows one member the plan, which is dropped when all have seen it.
  template <class Reader>
  void read(std::uint32_t number, const Reader& reader) {
    Shared& shared = plans_.at(number);
    reader(std::as_const(shared.plan));
    if (--shared.unread == 0) plans_.erase(number);
  }

  void clear() { plans_.clear(); }

 private:
  struct Shared {
    Plan plan;
    int unread;
  };

  std::map<std::uint32_t, Shared> plans_;
};

}  // namespace mpesim
