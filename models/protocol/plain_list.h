#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace mpesim {

/// A vector of plain data for the lists that every message passes through. std::vector's growth
/// takes the new item by reference, so each caller builds it in memory and then copies it.
template <class Item>
class PlainList {
 public:
  static_assert(std::is_trivially_copyable_v<Item>);

  PlainList() = default;
  PlainList(PlainList&& other) noexcept { swap(other); }
  PlainList& operator=(PlainList other) noexcept {
    swap(other);
    return *this;
  }
  ~PlainList() {
    if (begin_ != nullptr) std::allocator<Item>().deallocate(begin_, capacity());
  }

  bool empty() const { return begin_ == end_; }
  std::size_t size() const { return end_ - begin_; }
  std::size_t capacity() const { return limit_ - begin_; }
  Item* begin() const { return begin_; }
  Item* end() const { return end_; }
  Item& operator[](std::size_t place) const { return begin_[place]; }

  /// Builds it in its place, from the values of its fields. None of those may lie in this list.
  template <class... Fields>
  [[gnu::always_inline]] Item& add(const Fields&... fields) {
    if (end_ == limit_) [[unlikely]]
      grow();
    return *new (end_++) Item{fields...};
  }
  Item pop() { return *--end_; }

  /// Asks of each item once, in order, and does not branch on the answer.
  template <class Predicate>
  void keep_if(const Predicate& is_wanted) {
    Item* kept = begin_;
    for (const Item& item : *this) {
      const bool stays = is_wanted(item);
      *kept = item;
      kept += static_cast<std::size_t>(stays);
    }
    end_ = kept;
  }

  /// Drops those from `end` on.
  void end_at(Item* end) { end_ = end; }
  void clear() { end_ = begin_; }

  void swap(PlainList& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

 private:
  [[gnu::noinline, gnu::cold]] void grow() {
    const std::size_t room = 2 * capacity() + 2;
    PlainList larger;
    larger.begin_ = std::allocator<Item>().allocate(room);
    larger.end_ = std::uninitialized_copy(begin_, end_, larger.begin_);
    larger.limit_ = larger.begin_ + room;
    swap(larger);
  }

  Item* begin_ = nullptr;
  Item* end_ = nullptr;
  Item* limit_ = nullptr;
};

}  // namespace mpesim
