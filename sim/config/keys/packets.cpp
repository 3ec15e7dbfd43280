#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/config/calls.h"

namespace mpesim {
namespace {

constexpr std::uint64_t most_packets = 10'000'000;

template <class T>
Type<PerCipherSet<T>> for_each_set(const std::string& what, Type<T> item) {
  return type::mapped(type::list(what, item), [what](std::vector<T> items, const Field& field) {
    if (items.size() != cipher_sets)
      field.refuse(fmt::format("expected {}, but found {}", what, items.size()));
    return PerCipherSet<T>{items[0], items[1], items[2]};
  });
}

Type<CpuChange> cpu_change() {
  const Type<std::uint64_t> set = type::whole(1, cipher_sets);
  const std::string keys = schema::record_of({{"set", set.shape},
                                              {"after", type::whole(0).shape},
                                              {"add", type::node().shape},
                                              {"release", type::node().shape}});
  return {{"a change", keys}, [set](const Field& field) {
            Record record(field, {"set", "after", "add", "release"});
            const bool adds = record.find("add").has_value();
            if (adds == record.find("release").has_value()) {
              field.refuse("give either `add` or `release`, with the node of the CPU");
            }
            const CpuChange change{static_cast<int>(record.optional("set", set).value_or(1)) - 1,
                                   record.optional("after", type::whole(0)).value_or(0),
                                   record.required(adds ? "add" : "release", type::node()), adds};
            return Parsed<CpuChange>{change, record.spelling};
          }};
}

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
  for (const CpuChange& change : point.packets.job.changes) {
    if (change.set != set) continue;
    const auto refuse = [&](std::string_view why) { point.refuse("packets.changes", why); };
    if (set > 0 && point.packets.job.starts_full)
      refuse("with `start: full`, only set 1 takes packets; change that one");
    if (!point.has_node(change.node)) refuse(point.no_such_node(change.node));
    if (point.packets.dynamic) continue;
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
  const PacketJob& job = point.packets.job;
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

void complete_packets(Point& point) {
  PacketJob& job = point.packets.job;
  job.cores = resolve_cores(point, packet_core);
  std::ranges::stable_sort(job.changes, {}, &CpuChange::after);
  check_cpus(point);
  if (std::ranges::max(job.mix) == 0)
    point.refuse("packets.mix", "no set would get a packet; give one a weight above 0");
  if (job.transmit_cycles > 0)
    claim_memory(point, job.size * std::min(job.queue, job.count), "packets.queue");
  if (!point.packets.dynamic) return;

  AllocationPolicy& policy = job.policy.emplace(point.packets.policy);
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

/// A whole rate reads as 20000 in results, and not as 20000.0.
Type<double> packet_real(double least) {
  const Type<double> real = type::real(least, 1e12);
  return {real.shape, [real](const Field& field) {
            Parsed<double> parsed = real.read(field);
            if (parsed.value == std::floor(parsed.value))
              parsed.spelling.cell = std::llround(parsed.value);
            return parsed;
          }};
}

template <double PacketJob::*number>
Key packet_number(const std::string& name, const std::string& label, const std::string& summary,
                  double least = 0) {
  return {{"packets." + name, fmt::format("{}", PacketJob{}.*number), label, summary},
          packet_real(least),
          [](Point& point, const double& value) { point.packets.job.*number = value; }};
}

}  // namespace

Section packets_section() {
  return {
      "packets",
      Section::Role::workload,
      {{{"packets.size", "512", "Packet size", "Of every packet"},
        type::bytes(1, 64 << 10),
        [](Point& point, const auto& size) { point.packets.job.size = size; }},
       {{"packets.count", "576", "Packets", "How many arrive"},
        type::whole(1, most_packets),
        [](Point& point, const auto& count) { point.packets.job.count = count; }},
       packet_number<&PacketJob::rate>("rate", "Arrivals a second",
                                       "The mean rate of a seeded Poisson stream", 0.001),
       {{"packets.mix", "", "Mix",
         "The three cipher sets' shares of the packets; equal by default"},
        for_each_set("a list of 3 weights", type::real(0, 1e12)),
        [](Point& point, const auto& mix) { point.packets.job.mix = mix; }},
       {{"packets.queue", "600", "Queue size",
         "The packets that each queue holds. A full one drops"},
        type::whole(1, most_packets),
        [](Point& point, const auto& room) { point.packets.job.queue = room; }},
       {{"packets.start", "empty", "Start",
         "With `full`, every packet is queued for set 1 before it starts, and sets 2 and 3 are "
         "always busy"},
        type::choice({"empty", "full"}),
        [](Point& point, const auto& start) { point.packets.job.starts_full = start == "full"; }},
       {{"packets.cpus", "", "First CPUs",
         "For each set, the node of each CPU that it starts with; by default `[[1, 1, 2, 2], [3, "
         "3, 4, 4], [5, 5, 6, 6]]`"},
        for_each_set("a list of 3 lists of nodes", type::list("a list of nodes", type::node())),
        [](Point& point, const auto& cpus) { point.packets.job.cpus = cpus; }},
       {{"packets.allocation", "dynamic", "Allocation",
         "Whether sets add and release CPUs as their queues grow and shrink"},
        type::choice({"static", "dynamic"}),
        [](Point& point, const auto& kind) { point.packets.dynamic = kind == "dynamic"; }},
       {{"packets.grow_at", "", "Growth threshold",
         "A set with this many queued adds a CPU; five sixths of `queue` by default"},
        type::whole(1, most_packets),
        [](Point& point, const auto& queued) { point.packets.policy.grow_at = queued; }},
       {{"packets.shrink_below", "", "Release threshold",
         "A set with fewer releases one; a tenth of `grow_at` by default"},
        type::whole(0, most_packets),
        [](Point& point, const auto& queued) { point.packets.policy.shrink_below = queued; }},
       {{"packets.hold", "100", "Hold",
         "The packets that a set takes before its first change, and between changes"},
        type::whole(1, most_packets),
        [](Point& point, const auto& taken) { point.packets.policy.hold = taken; }},
       {{"packets.max_cpus", "8", "Most CPUs", "A set with this many adds no more"},
        type::whole(1, max_nodes),
        [](Point& point, const auto& most) {
          point.packets.policy.max_cpus = static_cast<int>(most);
        }},
       {{"packets.changes", "", "Changes",
         "CPUs moved by hand, such as `[{set: 1, after: 100, add: 7}]`: the set, the packets that "
         "have left its queue, and `add` or `release` with a node"},
        type::list("a list of changes", cpu_change()),
        [](Point& point, const auto& changes) { point.packets.job.changes = changes; }},
       {{"packets.change_ms", "1.9", "Time of a change (ms)",
         "How long a change holds the allocation map, and keeps its set from taking packets"},
        type::real(0, 1e6),
        [](Point& point, const auto& ms) { point.packets.job.change_seconds = ms / 1e3; }},
       packet_number<&PacketJob::cycles_per_byte>("cycles_per_byte", "Cycles a byte",
                                                  "The cost of DES, in core cycles"),
       packet_number<&PacketJob::receive_cycles>("receive_cycles", "Receive cycles",
                                                 "The receiver's cost for a packet"),
       packet_number<&PacketJob::transmit_cycles>("transmit_cycles", "Transmit cycles",
                                                  "The transmitter's"),
       packet_number<&PacketJob::cross_slowdown>(
           "cross_slowdown", "Slowdown across sets",
           "As `cores.slowdown`, for each running thread of another set")},
      complete_packets};
}

}  // namespace mpesim
