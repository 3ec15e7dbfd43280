#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "models/bus/interconnect.h"
#include "models/protocol/splicer.h"
#include "models/traffic/terminal.h"

namespace mpesim {

/// Synthetic traffic: a terminal on every node's data sockets, and the phases of a measurement.
/// The sources run until that is complete and the workload in the foreground, if any, has ended.
/// Those of a trace run until it is all sent.
class Traffic final : public Splicer {
 public:
  /// `next` is offered every link first, and then those between terminals and the interconnect.
  Traffic(Context& context, Splicer& next) : context_(context), next_(next) {}

  tlm::tlm_initiator_socket<>& leaving(tlm::tlm_initiator_socket<>& socket, Link link,
                                       NodeId node) override;
  tlm::tlm_target_socket<>& entering(tlm::tlm_target_socket<>& socket, Link link,
                                     NodeId node) override;

  /// Begins a run on the context's machine.
  void reset(const TrafficSettings& settings, const Interconnect& bus,
             std::function<bool()> workload_finished);

  bool complete() const { return run_->meter.complete(); }

  /// Whether the sources had to stop because the workload stood still. Unless it then turns out to
  /// be deadlocked, they were starving it.
  bool gave_way() const { return gave_way_; }

  TrafficReport report() const { return run_->meter.report(context_.machine); }

 private:
  Terminal& terminal(NodeId node);

  /// Calls `action` that many cycles from now, when the cycle has brought all else.
  template <void (Traffic::*action)()>
  void at_end_of_cycle(Cycles delay);

  void open_window();
  void close_window();
  void close_trace();
  void begin_test();
  void sample_backlog();
  void judge_backlog();
  void supervise();
  void pause_observer(bool pause);
  bool workload_stands_still() const;

  Context& context_;
  Splicer& next_;
  std::deque<Terminal> terminals_;
  std::optional<TrafficRun> run_;
  std::optional<SaturationTest> saturation_;
  const Interconnect* bus_ = nullptr;
  std::function<bool()> workload_finished_;
  bool tests_traffic_alone_ = false;
  bool gave_way_ = false;
  Observer* paused_observer_ = nullptr;
};

}  // namespace mpesim
