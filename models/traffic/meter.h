#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "models/core/machine.h"
#include "models/traffic/latencies.h"
#include "models/traffic/saturation.h"
#include "models/traffic/settings.h"

namespace mpesim {

/// The statistics of one run. They cover the window: the cycles between warm-up and drain.
class Meter {
 public:
  Meter(const TrafficSettings& settings, int nodes);

  Cycles begin() const { return begin_; }
  Cycles end() const { return end_; }
  bool covers(Cycles cycle) const { return begin_ <= cycle && cycle < end_; }

  /// `words` cross into `to` in the cycles just before `done`. They may be an engine's.
  void words_moved(NodeId from, NodeId to, Cycles words, Cycles done, bool is_traffic);
  void packet_arrived(Cycles born, Cycles now);

  /// `hops`, here and below, are the words that have crossed each link since cycle 0.
  void open(std::vector<HopCount> hops) { hops_ = std::move(hops); }

  /// `packets` were made in the window.
  void close(const std::vector<HopCount>& hops, std::uint64_t packets);

  /// Also concludes, from no more than the accepted share and the longest `lag` of any source.
  [[deprecated("close without a lag, and conclude from a SaturationTest")]] void close(
      const std::vector<HopCount>& hops, std::uint64_t packets, Cycles lag);

  /// `carried` counts from the last call of `mark` until `now`, in the window or after it.
  void mark(std::vector<HopCount> hops, Cycles now);
  Carried carried(const BusSettings& settings, const std::vector<HopCount>& hops, Cycles now) const;

  void conclude(const SaturationVerdict& verdict) { verdict_ = verdict; }
  bool has_verdict() const { return verdict_.has_value(); }

  /// Whether all the packets of the window have arrived.
  bool drained() const { return closed_ && born_.count() == offered_packets_; }

  /// Whether there is nothing left to wait for.
  bool complete() const { return verdict_ && (verdict_->saturated || drained()); }

  TrafficReport report(const Machine& machine) const;

 private:
  struct NodeWords {
    std::uint64_t traffic_sent = 0;
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
    std::uint64_t received_since_mark = 0;
  };

  double a_cycle(std::uint64_t words) const;
  std::uint64_t accepted_words() const;
  std::vector<LinkUse> links(const BusSettings& settings) const;

  Cycles begin_;
  Cycles end_;
  int packet_words_;
  std::vector<NodeWords> nodes_;
  std::vector<HopCount> hops_;
  std::vector<HopCount> hops_at_mark_;
  Cycles mark_;
  Latencies born_;     // Of the packets that were made in the window.
  Latencies arrived_;  // Of those that arrived in it, which is all that a saturated run can tell.
  Cycles last_arrival_;
  std::uint64_t offered_packets_ = 0;
  bool closed_ = false;
  std::optional<SaturationVerdict> verdict_;
};

}  // namespace mpesim
