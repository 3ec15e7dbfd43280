#include "sim/workloads/packets/packets.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/workload/packets/packet_workload.h"
#include "sim/experiment/workload_kind.h"
#include "sim/results/tables/writers.h"
#include "sim/workloads/common/core_figures.h"

namespace mpesim {
namespace {

constexpr DetailTable queues_table{"queues.csv", "point,time_ms,set,queued_packets,cpus\n", 100};

void add_packet_columns(const Config& /*config*/, Columns& columns) {
  columns.insert(columns.end(), {{"time_ms", "Time", "ms"},
                                 headline({"throughput_packets_per_s", "Throughput", "packets/s"}),
                                 headline({"latency_mean_ms", "Mean latency", "ms"}),
                                 {"latency_p99_ms", "p99 latency", "ms"},
                                 {"latency_worst_ms", "Worst latency", "ms"},
                                 headline({"dropped_packets", "Dropped", "packets"}),
                                 {"longest_queue_packets", "Longest queue", "packets"},
                                 headline({"mean_cpus", "Mean cipher CPUs", ""}),
                                 {"cpus_added", "CPUs added", ""},
                                 {"cpus_released", "CPUs released", ""}});
  add_utilisation_columns(columns);
}

void report_packets(Run& run, const PacketReport& report) {
  const Point& point = run.point();
  run.report("time_ms", in_ms(point, as_real(run.verdict().cycles)));
  run.report("throughput_packets_per_s", per_second(run, report.sent.count));
  run.report("latency_mean_ms", in_ms(point, report.sent.mean));
  run.report("latency_p99_ms", in_ms(point, as_real(report.sent.p99)));
  run.report("latency_worst_ms", in_ms(point, as_real(report.sent.worst)));
  run.report("dropped_packets", report.dropped);
  run.report("longest_queue_packets", report.longest_queue);
  run.report("mean_cpus", to_ten_digits(report.mean_cpus));
  run.report("cpus_added", report.cpus_added);
  run.report("cpus_released", report.cpus_released);
  report_utilisation(run);
}

Json timeline_json(const Point& point, const PacketReport& report) {
  Json samples = Json::array();
  for (const QueueSample& sample : report.timeline) {
    samples.push_back({{"time_ms", in_ms(point, as_real(sample.cycle))},
                       {"queued_packets", sample.queued},
                       {"cpus", sample.cpus}});
  }
  return samples;
}

std::string queue_lines(const Point& point, const PacketReport& report) {
  std::string lines;
  for (const QueueSample& sample : report.timeline) {
    const std::string time = dump(in_ms(point, as_real(sample.cycle)));
    for (std::size_t set = 0; set < sample.cpus.size(); ++set)
      lines += fmt::format("{},{},{},{}\n", time, set + 1, sample.queued[set], sample.cpus[set]);
  }
  return lines;
}

void run_packets(Run& run) {
  const Point& point = run.point();
  PacketWorkload workload(packet_job_of(point), point.machine, point.machine.seed);
  if (!run.simulate(&workload)) return;

  const PacketReport report = workload.report();
  report_packets(run, report);
  if (run.wants_details()) run.add_details(queues_table, queue_lines(point, report));
  if (!run.is_explained()) return;
  run.explanation()["timeline"] = timeline_json(point, report);
  run.explanation().erase("critical_path");  // It follows messages, and packets travel by none.
}

/// A few samples, evenly spread.
std::string timeline_table(const Json& samples) {
  constexpr std::size_t most_steps = 16;
  const std::size_t steps = std::min(most_steps, samples.size() - 1);
  Json shown = Json::array({samples.front()});
  for (std::size_t step = 1; step <= steps; ++step)
    shown.push_back(samples[step * (samples.size() - 1) / steps]);
  return objects_table(shown);
}

std::string explain_packets(const Json& explanation) {
  if (!explanation.contains("timeline")) return {};
  return "\nThe three sets over time:\n" + timeline_table(explanation["timeline"]);
}

}  // namespace

extern const WorkloadKind packets_workload{.name = "packets",
                                           .section = packets_section,
                                           .add_columns = add_packet_columns,
                                           .run = run_packets,
                                           .details = {queues_table},
                                           .explain = explain_packets};

}  // namespace mpesim
