#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "models/core/units.h"

namespace mpesim::mpi {

/// Where one rank's time has gone.
class Profile {
 public:
  enum class Kind : std::uint8_t { computation, point_to_point, bcast, collective };

  struct Entry {
    const char* name;
    Kind kind;
    std::uint64_t calls = 0;
    Cycles cycles;
  };

  Profile() { keep_room(); }

  /// For the entries that are not MPI's: computation, the clock and sleep. A program's own malloc
  /// may read the clock, and must not be called again from there.
  void keep_room() { entries_.reserve(entries_.size() + 3); }

  void add(const char* name, Kind kind, Cycles cycles) {
    auto entry = std::ranges::find(entries_, name, &Entry::name);
    if (entry == entries_.end()) entry = entries_.insert(entry, {name, kind});
    ++entry->calls;
    entry->cycles += cycles;
  }

  /// In the order of their first use.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

/// A rank computes at once, and so runs ahead of its core. This keeps the cycles that the core has
/// yet to spend.
class Lead {
 public:
  explicit Lead(double block_cycles) : block_cycles_(block_cycles) {}

  /// Returns what they add. Parts of a cycle carry over.
  Cycles add_blocks(std::uint64_t blocks) {
    blocks_ += blocks;
    const Cycles all{static_cast<std::uint64_t>(static_cast<double>(blocks_) * block_cycles_)};
    const Cycles added = all - std::exchange(of_blocks_, all);
    cycles_ += added;
    return added;
  }
  void add(Cycles cycles) { cycles_ += cycles; }

  Cycles cycles() const { return cycles_; }
  Cycles take() { return std::exchange(cycles_, Cycles{}); }
  std::uint64_t blocks() const { return blocks_; }

 private:
  double block_cycles_;
  std::uint64_t blocks_ = 0;
  Cycles of_blocks_;
  Cycles cycles_;
};

}  // namespace mpesim::mpi
