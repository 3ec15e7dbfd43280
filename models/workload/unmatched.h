#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "models/core/operation.h"

namespace mpesim {

/// The sends to one rank, or its receives, that have no partner yet. Either side may have
/// wildcards, and finding the oldest that matches never searches through those that do not.
template <class Item>
class Unmatched {
 public:
  struct Entry {
    NodeId source;
    int tag;
    Item item;
  };

  void add(NodeId source, int tag, const Item& item) {
    for (const Key& key : keys_of(source, tag, added_)) index_.insert(key);
    by_age_.emplace(added_++, Entry{source, tag, item});
  }

  std::optional<Entry> take_oldest(NodeId source, int tag) {
    std::uint64_t oldest = added_;
    for (const std::int64_t source_key : matching(source.value)) {
      for (const std::int64_t tag_key : matching(tag)) {
        const auto first = index_.lower_bound({source_key, tag_key, 0});
        if (first != index_.end() && *first < Key{source_key, tag_key, oldest})
          oldest = std::get<2>(*first);
      }
    }
    if (oldest == added_) return std::nullopt;
    const Entry entry = by_age_.extract(oldest).mapped();
    for (const Key& key : keys_of(entry.source, entry.tag, oldest)) index_.erase(key);
    return entry;
  }

  const std::map<std::uint64_t, Entry>& by_age() const { return by_age_; }

 private:
  using Key = std::tuple<std::int64_t, std::int64_t, std::uint64_t>;  // Source, tag and age.

  static constexpr int wildcard = any_tag;
  static_assert(any_node.value == wildcard);

  /// Every entry is filed under this too, where a wildcard looks for it.
  static constexpr std::int64_t every = INT64_MAX;

  static std::array<Key, 4> keys_of(NodeId source, int tag, std::uint64_t age) {
    return {Key{source.value, tag, age}, Key{source.value, every, age}, Key{every, tag, age},
            Key{every, every, age}};
  }
  static std::array<std::int64_t, 2> matching(int value) {
    return {value == wildcard ? every : value, wildcard};
  }

  std::map<std::uint64_t, Entry> by_age_;
  std::set<Key> index_;
  std::uint64_t added_ = 0;
};

}  // namespace mpesim
