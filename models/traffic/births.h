#pragma once

#include <span>

#include "models/traffic/chance.h"
#include "models/traffic/settings.h"

namespace mpesim {

/// The cycles in which one node's packets are made, and their sizes. This is the node's whole
/// queue: a packet is drawn only when the one before it has left, so a backlog of any length takes
/// no memory.
class Births {
 public:
  Births(const TrafficSettings& settings, Random random, NodeId node = {});

  /// When the packet at the front of the queue was made, or will be. If there will be no more,
  /// it is `Cycles::max()`.
  Cycles next() const { return next_; }
  int words() const { return words_; }

  void pop();

 private:
  bool is_bursty() const { return settings_->injection == Injection::bursty; }
  Cycles gap_between_packets() { return draw_wait(random_, rate_ / mean_words_); }
  Cycles gap_between_bursts();
  int draw_words();
  void take_from_trace();

  const TrafficSettings* settings_;
  Random random_;
  double rate_;
  double mean_words_;
  std::span<const TracedPacket> trace_;  // Those behind the front of the queue.
  Cycles next_;
  int words_ = 0;
};

}  // namespace mpesim
