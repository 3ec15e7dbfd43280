#pragma once

#include <algorithm>
#include <cstdint>

namespace mpesim {

/// A router's round-robin arbiter among up to 2^bits requesters. It moves on only when the winner
/// is served, as in BookSim 2.
template <int bits>
class RouterArbiter {
 public:
  /// A request's place in the order of service. The lowest wins.
  unsigned turn_of(unsigned requester) const { return (requester - next_) % (1U << bits); }
  void served(unsigned requester) { next_ = requester + 1; }

 private:
  std::uint16_t next_ = 0;
};

/// A turn of 16 bits, and above it the round in which it was taken. Rounds count down, so that any
/// bid beats those of earlier rounds, and nothing has to be cleared.
using Bid = std::uint64_t;

class Round {
 public:
  void next() { first_ -= Bid{1} << 16; }
  Bid bid(unsigned turn) const { return first_ + turn; }

 private:
  Bid first_ = 0;
};

/// Finds the lowest bid. All bid, and then each asks whether it has won.
class Contest {
 public:
  void enter(Bid bid) { lowest_ = std::min(lowest_, bid); }
  bool is_won_by(Bid bid) const { return bid == lowest_; }

 private:
  Bid lowest_ = ~Bid{0};
};

}  // namespace mpesim
