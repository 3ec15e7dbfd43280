#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "models/core/machine.h"
#include "models/traffic/latencies.h"
#include "models/traffic/saturation.h"
#include "models/traffic/settings.h"

namespace mpesim {

/// A packet whose last word has arrived.
struct ArrivedPacket {
  NodeId from;
  NodeId to;
  int words = 0;
  Cycles born;
  Cycles offered;  ///< To the interconnect, once the packets before it had left.
  int hops = 0;
};

/// The statistics of one run. They cover the window: the cycles between warm-up and drain. The
/// window of a trace is the whole run.
class Meter {
 public:
  Meter(const TrafficSettings& settings, int nodes);

  Cycles begin() const { return begin_; }
  Cycles end() const { return end_; }
  bool covers(Cycles cycle) const { return begin_ <= cycle && cycle < end_; }

  /// `words` cross into `to` in the cycles just before `done`. They may be an engine's.
  void words_moved(NodeId from, NodeId to, Cycles words, Cycles done, bool is_traffic);
  void packet_arrived(const ArrivedPacket& packet, Cycles now);
  [[deprecated("give an ArrivedPacket")]] void packet_arrived(Cycles born, Cycles now) {
    packet_arrived({.born = born, .offered = born}, now);
  }

  /// `hops`, here and below, are the words that have crossed each link since cycle 0.
  void open(std::vector<HopCount> hops) { hops_ = std::move(hops); }

  /// What was made in the window.
  struct Offered {
    std::uint64_t packets = 0;
    std::uint64_t words = 0;

    void operator+=(Offered more) {
      packets += more.packets;
      words += more.words;
    }
  };

  void close(const std::vector<HopCount>& hops, Offered offered);
  [[deprecated("give the words too")]] void close(const std::vector<HopCount>& hops,
                                                  std::uint64_t packets);

  /// Whether every packet of the trace has arrived, if there is one.
  bool has_whole_trace() const {
    return settings_.trace && born_.count() == settings_.trace->size();
  }
  /// Ends the window with the last of them.
  void close_trace(const std::vector<HopCount>& hops);

  /// Also concludes, from no more than the accepted share and the longest `lag` of any source.
  [[deprecated("close without a lag, and conclude from a SaturationTest")]] void close(
      const std::vector<HopCount>& hops, std::uint64_t packets, Cycles lag);

  /// `carried` counts from the last call of `mark` until `now`, in the window or after it.
  void mark(std::vector<HopCount> hops, Cycles now);
  Carried carried(const BusSettings& settings, const std::vector<HopCount>& hops, Cycles now) const;

  void conclude(const SaturationVerdict& verdict) { verdict_ = verdict; }
  bool has_verdict() const { return verdict_.has_value(); }

  /// Whether all the packets of the window have arrived.
  bool drained() const { return closed_ && born_.count() == offered_.packets; }

  /// Whether there is nothing left to wait for.
  bool complete() const { return verdict_ && (verdict_->saturated || drained()); }

  TrafficReport report(const Machine& machine) const;

 private:
  struct NodeWords {
    std::uint64_t traffic_sent = 0;
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
    std::uint64_t received_since_mark = 0;
    Cycles sending_until;
    Cycles receiving_until;
  };

  /// Sums over packets.
  struct Tally {
    std::uint64_t packets = 0;
    std::uint64_t words = 0;
    Cycles latency;
    Cycles at_source;
    std::uint64_t hops = 0;

    void add(const ArrivedPacket& packet, Cycles now);
    double mean(std::uint64_t sum) const {
      return static_cast<double>(sum) / static_cast<double>(packets);
    }
  };

  /// Of the same packets as `born_` and `arrived_`.
  struct Tallies {
    Tally born;
    Tally arrived;
  };

  double a_cycle(std::uint64_t words) const;
  std::uint64_t accepted_words() const;
  std::vector<LinkUse> links(const BusSettings& settings) const;
  void add_senders(TrafficReport& report) const;
  void add_flows(TrafficReport& report) const;
  Tallies& tallies_of_flow(NodeId from, NodeId to);

  TrafficSettings settings_;
  Cycles begin_;
  Cycles end_;
  std::vector<NodeWords> nodes_;
  std::vector<HopCount> hops_;
  std::vector<HopCount> hops_at_mark_;
  Cycles mark_;
  Latencies born_;     // Of the packets that were made in the window.
  Latencies arrived_;  // Of those that arrived in it, which is all that a saturated run can tell.
  Cycles last_arrival_;
  Cycles last_birth_;
  Tallies all_;
  std::vector<Tallies> flows_;
  Offered offered_;
  bool closed_ = false;
  std::optional<SaturationVerdict> verdict_;
};

}  // namespace mpesim
