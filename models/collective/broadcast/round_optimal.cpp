// k segments in k - 1 + ceil(log2 N) rounds, the fewest possible (Jia, 2009).
//
// The ranks form a hypercube, and round j uses dimension j mod q. The root sends segment j across
// it, the segment doubles its way over that half of the cube, and q rounds later it crosses back to
// the root's half. Once the root runs out, it repeats its last segment.
//
// Ranks beyond a power of two share a corner with another. In each round one of the pair sends for
// the corner, while the other receives for it and passes on a segment that the first has missed.
// A last round evens them up.

#include <algorithm>
#include <bit>

#include "models/collective/parts/costs.h"
#include "models/collective/parts/relay.h"

namespace mpesim {
namespace {

std::uint64_t round_optimal_segments(const Problem& problem) {
  return pipeline_segments(problem, std::max(ceil_log2(problem.ranks) - 1, 0));
}

class PairedCube {
 public:
  explicit PairedCube(const Problem& problem)
      : problem_(problem),
        segments_(static_cast<std::int64_t>(round_optimal_segments(problem))),
        dimensions_(floor_log2(problem.ranks)),
        last_corner_((1 << dimensions_) - 1) {}

  Schedule operator()(Rank rank) const {
    if (dimensions_ == 0) return {};
    const int corner = rank.value > last_corner_ ? rank.value - last_corner_ : rank.value;
    const std::int64_t last_round = segments_ - 1 + dimensions_;
    Relay relay;
    for (std::int64_t round = 0; round <= last_round; ++round) {
      const Rank sender = sender_at(corner, round);
      const Rank receiver = receiver_at(corner, round);
      if (round < last_round) {
        const int across = corner ^ (1 << (round % dimensions_));
        if (rank == sender) relay.send(receiver_at(across, round), sent(corner, across, round));
        if (rank == receiver) relay.receive(sender_at(across, round), sent(across, corner, round));
      }
      if (sender == receiver) continue;

      const Extent missed = segment(round - dimensions_ - 1);
      const Extent last = round == last_round ? segment(segments_ - 1) : Extent{};
      const Rank mate = rank == sender ? receiver : sender;
      relay.send(mate, rank == sender ? last : missed);
      relay.receive(mate, rank == sender ? missed : last);
    }
    return relay.schedule(rank);
  }

 private:
  /// Empty before the first segment, and the last one again after it.
  Extent segment(std::int64_t index) const {
    return index < 0 ? Extent{} : problem_.piece(std::min(index, segments_ - 1), segments_);
  }

  /// A corner passes on the segment that the root sent across the next of the corner's dimensions
  /// to come up, this round's included.
  Extent sent(int from, int to, std::int64_t round) const {
    if (to == 0) return {};
    const std::uint64_t twice = (static_cast<std::uint64_t>(from) << dimensions_) | from;
    const int wait = std::min(std::countr_zero(twice >> (round % dimensions_)), dimensions_);
    return segment(round - dimensions_ + wait);
  }

  /// In one of its own dimensions a corner receives the segment that it will send next, so a pair
  /// swaps roles after each of those rounds.
  bool swapped(int corner, std::int64_t round) const {
    const auto own = static_cast<unsigned>(corner);
    const unsigned passed = (1U << (round % dimensions_)) - 1;
    return (round / dimensions_ * std::popcount(own) + std::popcount(own & passed)) % 2 == 1;
  }

  Rank member(int corner, bool second) const {
    const bool paired = corner > 0 && last_corner_ + corner < problem_.ranks;
    return Rank{paired && second ? last_corner_ + corner : corner};
  }

  Rank sender_at(int corner, std::int64_t round) const {
    return member(corner, swapped(corner, round));
  }
  Rank receiver_at(int corner, std::int64_t round) const {
    return member(corner, !swapped(corner, round));
  }

  Problem problem_;
  std::int64_t segments_;
  int dimensions_;
  int last_corner_;
};

Schedules round_optimal_schedules(const Problem& problem) { return PairedCube(problem); }

std::uint64_t round_optimal_transfers(const Problem& problem) {
  return tree_transfers(problem) * round_optimal_segments(problem);
}

}  // namespace

extern const TransferRule round_optimal{round_optimal_schedules, round_optimal_transfers, nullptr,
                                        round_optimal_segments};

}  // namespace mpesim
