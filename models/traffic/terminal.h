#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "models/protocol/context.h"
#include "models/protocol/sockets.h"
#include "models/traffic/births.h"
#include "models/traffic/destinations.h"
#include "models/traffic/meter.h"

namespace mpesim {

/// What the terminals of one run share.
struct TrafficRun {
  TrafficSettings settings;
  Grid grid;
  Meter meter;
  Cycles last_birth = Cycles::max();  ///< No packet that is made later is sent.
  bool stopped = false;
  std::uint64_t engine_packets = 0;         ///< On their way.
  std::map<const Payload*, SpanId> causes;  ///< Of engines' packets, while there is an observer.
  std::vector<std::uint64_t> arrivals;      ///< The packets that have arrived, of each source.
  Cycles longest_latency;                   ///< Since the last sample of the backlog.
  std::optional<Destinations> destinations;
  std::function<void()> on_whole_trace;  ///< Called as the last packet of a trace arrives.
};

/// One node's source and sink of synthetic packets, on its data sockets. They pay no handshake.
/// The engine's packets pass through, and take turns with the source's when both are waiting.
class Terminal final : public sc_core::sc_module {
 public:
  Terminal(const sc_core::sc_module_name& name, Context& context, NodeId node);

  InitiatorSocket data_out;
  TargetSocket data_in;
  TargetSocket from_engine;
  InitiatorSocket to_engine;

  /// Begins in cycle 0. `run` must last until the simulation has ended.
  void reset(TrafficRun& run);

  /// What is made in the meter's window, sent or not. Ask once that has ended.
  Meter::Offered offered() const;
  [[deprecated("use offered")]] std::uint64_t packets_offered() const { return offered().packets; }

  /// When the packet at the front of the queue was made.
  Cycles oldest_unsent() const { return births_->next(); }

  SourceState state() const;

 private:
  void await_birth();
  void choose_soon();
  void choose();
  void send_own();
  void resume_cause_of(const Payload& packet);
  void recover_cause_of(const Payload& packet);
  void on_sent(Payload& packet);
  Reply on_arrival(Payload& packet);
  void on_last_word(Payload& packet);

  Context& context_;
  NodeId node_;
  TrafficRun* run_ = nullptr;
  std::optional<Births> births_;
  Random destinations_{0};
  std::uint64_t sent_ = 0;
  Meter::Offered measured_sent_;
  Cycles busy_;        // Until the last packet had left.
  Cycles busy_since_;  // When the next was, or will be, at the front of the queue.

  Payload* engine_packet_ = nullptr;  // While it waits for the socket.
  bool own_waiting_ = false;
  bool engine_went_last_ = false;
  bool taken_ = false;  // By a packet, or by a choice that is due in this cycle.
};

}  // namespace mpesim
