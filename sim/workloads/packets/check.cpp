#include <fmt/core.h>

#include <algorithm>

#include "models/workload/packets/cpu_map.h"
#include "sim/config/machine/cores.h"
#include "sim/workloads/common/calls.h"
#include "sim/workloads/packets/packets.h"

namespace mpesim {
namespace {

void place_cpu(const Point& point, std::string_view key, CpuMap& map, int set, NodeId node) {
  const std::string remedy =
      point.has(key) ? "" : "; the usual places need 7 nodes of 2 threads, so set `packets.cpus`";
  if (!point.has_node(node)) point.refuse(key, point.no_such_node(node) + remedy);
  if (!map.has_vacancy(node)) {
    point.refuse(
        key,
        fmt::format("node {} has no thread left for another CPU{}{}", node.value,
                    node.value == 0 ? ", beside the receiver and the transmitter" : "", remedy));
  }
  map.add(set, node);
}

/// Sets run at their own pace, so each one's changes are tried with the others as they started.
void check_changes(const Point& point, int set, CpuMap map) {
  for (const CpuChange& change : packet_job_of(point).changes) {
    if (change.set != set) continue;
    const auto refuse = [&](std::string_view why) { point.refuse("packets.changes", why); };
    if (set > 0 && packet_job_of(point).starts_full)
      refuse("with `start: full`, only set 1 takes packets; change that one");
    if (!point.has_node(change.node)) refuse(point.no_such_node(change.node));
    if (point.settings.of<PacketSettings>().dynamic) continue;
    if (change.adds) {
      place_cpu(point, "packets.changes", map, set, change.node);
    } else if (map.held(set, change.node) == 0 || map.cpus(set).size() == 1) {
      refuse(fmt::format("set {} has no CPU to spare on node {}", set + 1, change.node.value));
    } else {
      map.release(set, change.node);
    }
  }
}

void check_cpus(const Point& point) {
  const PacketJob& job = packet_job_of(point);
  if (job.cores.front().threads < 2) {
    point.refuse("cores",
                 "the receiver and the transmitter run on node 0; give it 2 threads or more");
  }
  CpuMap map(job.cores);
  map.add(receiver_set, NodeId{0});
  map.add(transmitter_set, NodeId{0});
  for (int set = 0; set < cipher_sets; ++set) {
    if (job.cpus.at(set).empty())
      point.refuse("packets.cpus", "every set needs a CPU; list a node for it");
    for (const NodeId node : job.cpus.at(set)) place_cpu(point, "packets.cpus", map, set, node);
  }
  for (int set = 0; set < cipher_sets; ++set) check_changes(point, set, map);
}

}  // namespace

void complete_packets(Point& point) {
  PacketSettings& packets = point.settings.of<PacketSettings>();
  PacketJob& job = packets.job;
  point.demands.randomness = !job.starts_full;
  job.cores = resolve_cores(point, packet_core);
  std::ranges::stable_sort(job.changes, {}, &CpuChange::after);
  check_cpus(point);
  if (std::ranges::max(job.mix) == 0)
    point.refuse("packets.mix", "no set would get a packet; give one a weight above 0");
  if (job.transmit_cycles > 0)
    claim_memory(point, job.size * std::min(job.queue, job.count), "packets.queue");
  if (!packets.dynamic) return;

  AllocationPolicy& policy = job.policy.emplace(packets.policy);
  if (!point.has("packets.grow_at")) policy.grow_at = job.queue - job.queue / 6;
  if (!point.has("packets.shrink_below")) policy.shrink_below = policy.grow_at / 10;
  if (policy.grow_at > job.queue) {
    point.refuse("packets.grow_at",
                 fmt::format("a queue of {} never gets there; lower it", job.queue));
  }
  if (policy.shrink_below > policy.grow_at) {
    point.refuse("packets.shrink_below",
                 fmt::format("it is above packets.grow_at, which is {}; lower it", policy.grow_at));
  }
}

}  // namespace mpesim
