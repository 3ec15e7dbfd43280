#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "models/core/machine.h"
#include "models/core/traffic_report.h"
#include "models/traffic/settings.h"

namespace mpesim {

/// One source, at the end of a cycle.
struct SourceState {
  Cycles lag;                           ///< The age of its oldest packet that has yet to leave.
  Cycles busy;                          ///< In which it has had a packet to send, since cycle 0.
  std::uint64_t packets_under_way = 0;  ///< Those that have left, and not arrived.
  std::uint64_t packets_sent = 0;       ///< Since cycle 0.
};

/// What the interconnect has done since the test began.
struct Carried {
  double peak_use = 0;          ///< Of any link or bus.
  std::uint64_t hop_words = 0;  ///< Over all links between routers.
};

/// A sequential test of whether the backlog grows. It takes samples for as long as they could show
/// either a stable load or an overload. docs/traffic.md gives the reasons for its limits.
class SaturationTest {
 public:
  /// The first sample must be of cycle `begin`.
  SaturationTest(const TrafficSettings& settings, const Machine& machine, Cycles begin);

  /// `longest_latency` is of the packets that have arrived since the last sample.
  void add_sample(Cycles now, std::span<const SourceState> sources, Cycles longest_latency);

  /// From the last sample to the next. One falls on the end of the window.
  Cycles interval() const;

  /// Nothing, if it needs more samples.
  std::optional<SaturationVerdict> verdict(const Carried& carried) const;

 private:
  /// A backlog in words, with the sums that give the scatter of its steps about a straight line.
  struct Series {
    double first = 0;
    double last = 0;
    double squared_steps = 0;
    double steps_by_interval = 0;

    void add(double words, double interval);
    double growth() const { return last - first; }
  };

  struct Source {
    double rate = 0;
    Series backlog;
    SourceState first;
    SourceState last;

    double packets_sent() const {
      return static_cast<double>(last.packets_sent - first.packets_sent);
    }
  };

  /// How much a backlog has grown, beside what it might under a load that is just carried.
  struct Growth {
    double words = 0;
    double expected = 0;
    double deviation = 0;

    double limit(double deviations) const { return expected + deviations * deviation; }
  };

  double cycles() const { return static_cast<double>(watched_.value); }
  double noise_in_words(double rate) const;
  double scatter_of(const Series& backlog) const;
  double busy_share(const Source& source) const;

  Growth growth_of(const Source& source) const;
  Growth total_growth() const;
  SaturationVerdict clearest_growth() const;
  double peak_load(const Carried& carried, double deviations) const;
  bool is_exhausted(const Carried& carried) const;

  TrafficSettings settings_;
  Cycles begin_;
  double mean_words_;
  double total_rate_ = 0;
  double burst_words_ = 0;  // The variance of the words that a source makes, over their mean.
  Cycles crossing_;         // Ample for a lone packet's longest journey.
  double filling_;          // The cycles of that which are still to come when the test begins.

  std::vector<Source> sources_;
  Series total_;
  Cycles watched_;
  double squared_intervals_ = 0;
  int samples_ = 0;
  Cycles longest_wait_;
  Cycles first_wait_;  // A workload may have left a backlog, which takes time to clear.
};

}  // namespace mpesim
