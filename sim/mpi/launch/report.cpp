#include "sim/mpi/launch/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "sim/workloads/common/messages.h"

namespace mpesim::mpi {
namespace {

using Processes = std::deque<Process>;

double mean_of(Cycles total, const Processes& processes) {
  return static_cast<double>(total.value) / static_cast<double>(processes.size());
}

void report_kinds(Run& run, const Processes& processes) {
  constexpr std::array columns{"computation_cycles", "point_to_point_cycles", "bcast_cycles",
                               "collective_cycles"};
  std::array<Cycles, columns.size()> totals{};
  for (const Process& process : processes) {
    for (const Profile::Entry& entry : process.profile().entries())
      totals.at(static_cast<std::size_t>(entry.kind)) += entry.cycles;
  }
  for (std::size_t kind = 0; kind < columns.size(); ++kind)
    run.report(columns.at(kind), mean_of(totals.at(kind), processes));
}

/// Calls that take no time on any rank are left out.
std::map<std::string, Cycles> totals_by_call(const Processes& processes) {
  std::map<std::string, Cycles> totals;
  for (const Process& process : processes) {
    for (const Profile::Entry& entry : process.profile().entries()) {
      if (entry.cycles != Cycles{}) totals[entry.name] += entry.cycles;
    }
  }
  return totals;
}

std::string rank_lines(const Processes& processes) {
  const std::map<std::string, Cycles> timed = totals_by_call(processes);
  std::string lines;
  for (const Process& process : processes) {
    for (const auto& [name, kind, calls, cycles] : process.profile().entries()) {
      if (!timed.contains(name)) continue;
      const std::uint64_t count =
          name == std::string_view("computation") ? process.blocks() : calls;
      lines += fmt::format("{},{},{},{}\n", process.node.value, name, count, cycles.value);
    }
  }
  return lines;
}

std::string message_lines(const World& world) {
  std::string lines;
  for (const auto& [pair, sent] : world.messages)
    lines += fmt::format("{},{},{},{}\n", pair.first.value, pair.second.value, sent.messages,
                         sent.bytes.value);
  return lines;
}

Json calls_json(const Processes& processes) {
  std::vector<Json> rows;
  for (const auto& [name, total] : totals_by_call(processes)) {
    std::uint64_t calls = 0;
    std::pair<Cycles, int> longest;
    for (const Process& process : processes) {
      const auto& entries = process.profile().entries();
      const auto entry = std::ranges::find(entries, name, &Profile::Entry::name);
      if (entry == entries.end()) continue;
      calls += entry->calls;
      if (entry->cycles > longest.first) longest = {entry->cycles, process.node.value};
    }
    rows.push_back({{"call", name},
                    {"calls", name == "computation" ? Json() : Json(calls)},
                    {"mean_cycles", mean_of(total, processes)},
                    {"most_cycles", longest.first.value},
                    {"on_rank", longest.second}});
  }
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Json& row) { return row["mean_cycles"].get<double>(); });
  return rows;
}

Names warnings_of(const Point& point, const World& world, const Processes& processes) {
  Names warnings;
  if (world.settings.block_cycles > 0 && std::ranges::none_of(processes, &Process::blocks)) {
    warnings.emplace_back(
        "the program counts no basic blocks, so its computation takes no time; compile it "
        "with `mpesim mpicc`, or set mpi.block_cycles to 0");
  }
  for (const SharedLeaf& leaf : point.given) {
    const std::string& key = leaf->key.name;
    const std::string collective = key.starts_with("mpi.") ? key.substr(key.find('.') + 1) : "";
    const bool is_chosen = leaf->place.is_option() || point.is_swept(key) ||
                           leaf->spelling.cell != leaf->key.key->fallback;
    if (is_chosen && world.settings.algorithms.contains(collective) &&
        !world.collectives_used.contains(collective))
      warnings.push_back(fmt::format("{} has no effect, as no call of the program's uses it", key));
  }
  if (world.unreceived > 0)
    warnings.push_back(fmt::format("no rank received {}", counted(world.unreceived, "message")));
  if (world.abandoned_requests > 0)
    warnings.push_back(fmt::format("MPI_Finalize came before the end of {}",
                                   counted(world.abandoned_requests, "request")));
  return warnings;
}

}  // namespace

void report(Run& run, const World& world, const Processes& processes) {
  report_kinds(run, processes);
  report_messages(run);
  if (run.wants_details()) {
    run.add_details(ranks_table, rank_lines(processes));
    run.add_details(messages_table, message_lines(world));
  }
  if (run.is_explained()) run.explanation()["calls"] = calls_json(processes);

  Names warnings = warnings_of(run.point(), world, processes);
  if (const auto unhappy = std::ranges::find_if(processes, &Process::exit_status);
      unhappy != processes.end())
    warnings.push_back(
        fmt::format("rank {} ended with status {}", unhappy->node.value, unhappy->exit_status()));
  run.warn(fmt::format("{}", fmt::join(warnings, "; ")));
}

}  // namespace mpesim::mpi
