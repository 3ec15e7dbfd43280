#include "sim/experiment/run.h"

#include <fmt/core.h>

#include <stdexcept>

#include "models/network/routes.h"
#include "sim/experiment/network_explanation.h"
#include "sim/experiment/run_explanation.h"

namespace mpesim {
namespace {

std::string reason_for(const Verdict& verdict, const Point& point) {
  constexpr std::size_t most_waits = 40;
  if (verdict.outcome == Outcome::deadlock && verdict.fault.empty()) {
    return fmt::format("nothing completes after cycle {}\n{}", verdict.cycles.value,
                       describe_deadlock(verdict.waits, most_waits));
  }
  if (verdict.outcome != Outcome::limit || !verdict.fault.empty()) return verdict.fault;
  return point.has("max_cycles") ? "it had not finished within max_cycles"
                                 : "it runs for longer than the kernel's 64-bit time can hold";
}

}  // namespace

Environment environment_of(const Point& point, const AskPlugin& ask_plugin) {
  const Machine& machine = point.machine;
  Environment environment{machine, machine.seed,
                          [&](const std::string& name, const Snapshot& snapshot) {
                            return ask_plugin(name, snapshot, machine);
                          }};
  environment.hops = hops_between(machine.bus, machine.nodes);
  return environment;
}

Run::Run(const Point& point, Backend& backend, std::span<const Column> figures,
         const RunSettings& settings, Recorder* recorder)
    : point_(point),
      backend_(backend),
      figures_(figures),
      settings_(settings),
      recorder_(recorder),
      result_{.clock_hz = point.machine.clock_hz, .figures = Row(figures.size())} {}

bool Run::simulate(Workload* workload) {
  if (is_explained() && workload == nullptr) {
    const TrafficSettings& traffic = point_.traffic.value();
    recorder_->follow_traffic(traffic.warmup,
                              traffic.trace ? Cycles::max() : traffic.warmup + traffic.measure);
  }
  verdict_ = backend_.simulate(point_, workload, recorder_);
  result_.outcome = verdict_.outcome;
  result_.cycles = verdict_.cycles;
  result_.reason = reason_for(verdict_, point_);
  if (is_explained()) {
    result_.explanation = verdict_.nodes.empty() ? explain_waits(verdict_)
                                                 : explain_run(point_, verdict_, *recorder_);
    if (point_.machine.bus.is_network()) {
      result_.explanation["network"] = explain_network(point_, *recorder_);
      result_.explanation["network"]["deadlocked"] =
          verdict_.outcome == Outcome::deadlock && !verdict_.fault.empty();
    }
  }
  return !failed(verdict_.outcome);
}

void Run::fail(Outcome outcome, std::string reason, bool is_repeatable) {
  result_.outcome = verdict_.outcome = outcome;
  result_.reason = std::move(reason);
  result_.repeatable = is_repeatable;
}

void Run::report(std::string_view column, Json figure) {
  const auto found = std::ranges::find(figures_, column, &Column::name);
  if (found == figures_.end()) throw std::logic_error(fmt::format("no column is {}", column));
  result_.figures[found - figures_.begin()] = std::move(figure);
}

void Run::add_details(const DetailTable& table, std::string lines) {
  result_.details.emplace(table.file, std::move(lines));
}

}  // namespace mpesim
