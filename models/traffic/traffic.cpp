#include "models/traffic/traffic.h"

#include <algorithm>
#include <string>
#include <utility>

namespace mpesim {

Terminal& Traffic::terminal(NodeId node) {
  if (std::cmp_equal(node.value, terminals_.size())) {
    terminals_.emplace_back(("traffic" + std::to_string(node.value)).c_str(), context_, node);
  }
  return terminals_[node.value];
}

tlm::tlm_initiator_socket<>& Traffic::leaving(tlm::tlm_initiator_socket<>& socket, Link link,
                                              NodeId node) {
  tlm::tlm_initiator_socket<>& spliced = next_.leaving(socket, link, node);
  if (link != Link::data) return spliced;
  spliced.bind(terminal(node).from_engine);
  return next_.leaving(terminal(node).data_out, Link::traffic, node);
}

tlm::tlm_target_socket<>& Traffic::entering(tlm::tlm_target_socket<>& socket, Link link,
                                            NodeId node) {
  tlm::tlm_target_socket<>& spliced = next_.entering(socket, link, node);
  if (link != Link::data) return spliced;
  terminal(node).to_engine.bind(spliced);
  return next_.entering(terminal(node).data_in, Link::traffic, node);
}

template <void (Traffic::*action)()>
void Traffic::at_end_of_cycle(Cycles delay) {
  context_.queue.after(
      delay, [this] { context_.queue.in_stage(Stage::sample, [this] { (this->*action)(); }); });
}

void Traffic::reset(const TrafficSettings& settings, const Interconnect& bus,
                    std::function<bool()> workload_finished) {
  const Machine& machine = context_.machine;
  run_ = {settings, machine.bus.grid(machine.nodes), Meter(settings, machine.nodes)};
  bus_ = &bus;
  workload_finished_ = std::move(workload_finished);
  gave_way_ = false;
  for (int node = 0; node < machine.nodes; ++node) terminals_[node].reset(*run_);
  at_end_of_cycle<&Traffic::open_window>(settings.warmup);
}

void Traffic::open_window() {
  run_->meter.open(bus_->hop_counts());
  at_end_of_cycle<&Traffic::close_window>(run_->settings.measure);
}

void Traffic::close_window() {
  std::uint64_t packets = 0;
  Cycles lag;
  for (int node = 0; node < context_.machine.nodes; ++node) {
    packets += terminals_[node].packets_offered();
    lag = std::max(lag, saturating_sub(context_.queue.now(), terminals_[node].oldest_unsent()));
  }
  run_->meter.close(bus_->hop_counts(), packets, lag);
  supervise();
}

void Traffic::supervise() {
  const bool finished = workload_finished_();
  gave_way_ = gave_way_ || (!finished && workload_stands_still());
  if (finished || gave_way_) {
    // The load stays on while the measured packets drain, but not for ever: one may be starving.
    run_->last_birth = run_->meter.end() + run_->settings.measure;
    run_->stopped = complete() || context_.queue.overran();  // An engine may then hold its port.
  }
  if (!run_->stopped)
    at_end_of_cycle<&Traffic::supervise>(Cycles{64} + context_.queue.work_ahead());
}

bool Traffic::workload_stands_still() const {
  const Machine& machine = context_.machine;
  EventQueue& queue = context_.queue;
  // Far longer than it takes every node to send a packet in turn, and an engine's to cross.
  const Cycles round = Cycles(run_->settings.packet_words) * machine.nodes;
  const Cycles crossing = machine.bus.kind().reads.routers
                              ? machine.cycles_to_move(machine.packet) * machine.bus.router.cycles
                              : Cycles{};
  const Cycles alive = run_->engine_packets > 0
                           ? queue.working_until()
                           : std::max(queue.working_until(), queue.asleep_until());
  return queue.now() > alive + Cycles{100'000} + (round + crossing) * 32;
}

}  // namespace mpesim
