#include "models/workload/packets/packet_workload.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mpesim {
namespace {

constexpr std::uint64_t arrival_stream = 0xA7'0000'0000;

/// Uniform, above 0 and below 1.
double open_unit(Random& random) {
  return (static_cast<double>(random.next() >> 12) + 0.5) * 0x1p-52;
}

}  // namespace

PacketWorkload::PacketWorkload(PacketJob job, const Machine& machine, std::uint64_t seed)
    : TeamWorkload(job.cores, machine.clock_hz, job.cross_slowdown),
      job_(std::move(job)),
      bus_hz_(machine.clock_hz),
      random_(seed, arrival_stream),
      cpus_(job_.cores) {
  if (machine.data) payloads_.emplace(job_.size, seed);
  cpus_.add(receiver_set, NodeId{0});
  cpus_.add(transmitter_set, NodeId{0});
  for (int set = 0; set < cipher_sets; ++set) {
    for (const NodeId node : job_.cpus.at(set)) cpus_.add(set, node);
  }
  std::ranges::stable_sort(job_.changes, {}, &CpuChange::after);
  for (const CpuChange& change : job_.changes) sets_.at(change.set).by_hand.push_back(change);
}

void PacketWorkload::begin() {
  for (int set = 0; set < cipher_sets; ++set) {
    if (!is_background(set)) continue;
    for (const NodeId node : cpus_.cpus(set)) threads().start({node, INFINITY, 0, set});
  }
}

void PacketWorkload::act() {
  if (over_) return;  // A stall may outlast the last packet.
  admit_arrivals();
  for (int set = 0; set <= transmitter_set; ++set) serve(set);

  QueueSample state{now()};
  for (int set = 0; set < cipher_sets; ++set) {
    state.queued.at(set) = sets_.at(set).queue.size();
    state.cpus.at(set) = static_cast<int>(cpus_.cpus(set).size());
  }
  timeline_.record(state);
  over_ = finished();
}

void PacketWorkload::admit_arrivals() {
  while (arrived_ < job_.count && whole_cycles(next_arrival_) <= now()) {
    const std::uint64_t number = arrived_++;
    if (job_.starts_full) {
      sets_[receiver_set].queue.push_back({number});
      continue;
    }
    enqueue(receiver_set, {number, draw_set(), now()});
    next_arrival_ -= std::log(open_unit(random_)) * bus_hz_ / job_.rate;
    if (arrived_ < job_.count) act_at(whole_cycles(next_arrival_));
  }
}

int PacketWorkload::draw_set() {
  double draw = open_unit(random_) * std::accumulate(job_.mix.begin(), job_.mix.end(), 0.0);
  int set = 0;
  while (set + 1 < cipher_sets && draw >= job_.mix.at(set)) draw -= job_.mix.at(set++);
  return set;
}

void PacketWorkload::enqueue(int set, Packet packet) {
  std::deque<Packet>& queue = sets_.at(set).queue;
  if (queue.size() == job_.queue) {
    ++report_.dropped;
  } else {
    queue.push_back(std::move(packet));
  }
  serve(set);
}

void PacketWorkload::serve(int set) {
  Set& served = sets_.at(set);
  const bool ciphers = set < cipher_sets;
  while (!(ciphers && is_filling())) {
    if (ciphers && !is_background(set)) review_cpus(set);
    if (served.queue.empty() || now() < served.stalled_until) break;
    const std::optional<NodeId> node = idle_cpu(set);
    if (!node) break;

    const int owner = static_cast<int>(served.queue.front().number);
    in_hand_.emplace(owner, std::move(served.queue.front()));
    served.queue.pop_front();
    ++served.taken;
    ++served.working[*node];
    threads().start({*node, cycles_for(set), owner, set});
  }
  if (ciphers)
    report_.longest_queue = std::max<std::uint64_t>(report_.longest_queue, served.queue.size());
}

std::optional<NodeId> PacketWorkload::idle_cpu(int set) {
  std::map<NodeId, int>& working = sets_.at(set).working;
  std::optional<NodeId> quietest;
  for (const NodeId node : cpus_.cpus(set)) {
    if (working[node] >= cpus_.held(set, node)) continue;
    if (!quietest || working[node] < working[*quietest]) quietest = node;
  }
  return quietest;
}

double PacketWorkload::cycles_for(int set) const {
  if (set == receiver_set) return job_.receive_cycles;
  if (set == transmitter_set) return job_.transmit_cycles;
  return job_.cycles_per_byte * static_cast<double>(job_.size.value);
}

void PacketWorkload::ended(const ThreadWork& work) {
  const int set = work.program;
  Packet packet = std::move(in_hand_.extract(work.owner).mapped());
  --sets_.at(set).working[work.node];
  if (set == receiver_set) {
    ++received_;
    const int sorted_to = packet.set;
    enqueue(sorted_to, std::move(packet));
  } else if (set == transmitter_set) {
    transmit(packet);
  } else {
    if (payloads_) packet.bytes = payloads_->encrypted(set, payloads_->plain(packet.number));
    enqueue(transmitter_set, std::move(packet));
  }
  serve(set);
}

void PacketWorkload::transmit(const Packet& packet) {
  latencies_.push_back(now() - packet.arrived);
  if (!payloads_ || fault_ || payloads_->is_right(packet.set, packet.number, packet.bytes)) return;
  fault_ = fmt::format("packet {} left with the wrong bytes", packet.number);
}

void PacketWorkload::review_cpus(int set) {
  Set& reviewed = sets_.at(set);
  for (; !reviewed.by_hand.empty() && reviewed.by_hand.front().after <= reviewed.taken;
       reviewed.by_hand.pop_front()) {
    change(reviewed.by_hand.front());
  }
  if (!job_.policy || finished() || now() < reviewed.stalled_until) return;

  const AllocationPolicy& policy = *job_.policy;
  if (reviewed.taken < reviewed.taken_at_change + policy.hold) return;
  if (reviewed.queue.size() >= policy.grow_at && std::ssize(cpus_.cpus(set)) < policy.max_cpus) {
    if (const auto node = cpus_.best_to_add(set)) change({.set = set, .node = *node});
  } else if (reviewed.queue.size() < policy.shrink_below) {
    if (const auto node = cpus_.best_to_release(set)) {
      change({.set = set, .node = *node, .adds = false});
    }
  }
}

void PacketWorkload::change(const CpuChange& change) {
  if (change.adds) {
    if (!cpus_.has_vacancy(change.node)) return;
    cpus_.add(change.set, change.node);
    ++report_.cpus_added;
  } else {
    if (cpus_.held(change.set, change.node) == 0 || cpus_.cpus(change.set).size() == 1) return;
    cpus_.release(change.set, change.node);
    ++report_.cpus_released;
  }
  Set& changed = sets_.at(change.set);
  changed.taken_at_change = changed.taken;
  map_locked_until_ =
      std::max(map_locked_until_, now()) + whole_cycles(job_.change_seconds * bus_hz_);
  act_at(changed.stalled_until = map_locked_until_);
}

PacketReport PacketWorkload::report() const {
  PacketReport report = report_;
  report.sent = LatencyFigures::of(latencies_);
  report.mean_cpus = timeline_.mean_cpus();
  report.timeline = timeline_.samples();
  return report;
}

}  // namespace mpesim
