#include "sim/workloads/traffic/saturation_load.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/traffic/saturation_search.h"
#include "sim/results/tables/writers.h"
#include "sim/workloads/traffic/traffic.h"

namespace mpesim {
namespace {

struct LoadTrial {
  double load;  // On the busiest source, in words a cycle.
  Outcome outcome;
  bool is_certain;
};

/// Close to saturation, a trial is expected to be in doubt.
std::string doubt_about_trials(const std::vector<LoadTrial>& trials, double found) {
  constexpr double close = 0.05;
  for (const auto& [load, outcome, is_certain] : trials) {
    if (failed(outcome)) {
      return fmt::format("a trial for saturation_rate ended as `{}`, which counts as not carried",
                         name_of(outcome));
    }
    if (!is_certain && std::abs(load - found) > close * found) {
      return "saturation_rate may be out by over 5%, as the window was too short to judge a trial; "
             "raise traffic.measure_cycles, or use shorter packets or bursts";
    }
  }
  return {};
}

}  // namespace

void add_saturation_columns(const Config& config, Columns& columns) {
  if (!config.gives("traffic.find_saturation", true)) return;
  add_unlisted(columns, {headline({"saturation_rate", "Saturation load", "words a node a cycle"})});
  if (config.mentions("traffic.flows"))
    add_unlisted(columns, {headline({"saturation_scale", "Scale of the flows at saturation", ""})});
}

std::string report_saturation_load(Run& run) {
  const Point& point = run.point();
  const auto& keys = point.settings.of<TrafficKeys>();
  if (!keys.finds_saturation) return {};

  const FlowTable& table = keys.flow_table;
  const auto scale_at = [&](double load) { return table.flows ? load / table.busiest_rate : 1; };
  const auto mean_rate_at = [&](double load) {
    return table.flows ? to_ten_digits(scale_at(load) * table.total_rate / point.machine.nodes)
                       : load;
  };

  Point alone{.machine = point.machine, .traffic = point.traffic, .origin = point.origin};
  std::vector<LoadTrial> trials;
  const SaturationBracket ends = find_saturation([&](double load) {
    alone.traffic->rate = load;
    alone.traffic->scale = scale_at(load);
    const Verdict verdict = run.backend().simulate(alone, nullptr, nullptr);
    trials.push_back(
        {load, verdict.outcome, verdict.traffic && verdict.traffic->backlog.is_certain});
    return verdict.outcome == Outcome::ok;
  });

  run.report("saturation_rate", mean_rate_at(ends.carried));
  if (table.flows) run.report("saturation_scale", to_ten_digits(scale_at(ends.carried)));
  if (run.is_explained()) {
    for (const LoadTrial& it : trials) {
      run.explanation()["saturation_trials"].push_back({{"rate", mean_rate_at(it.load)},
                                                        {"outcome", name_of(it.outcome)},
                                                        {"certain", it.is_certain}});
    }
  }
  return doubt_about_trials(trials, ends.carried);
}

std::string saturation_load_text(const Json& explanation) {
  if (!explanation.contains("saturation_trials")) return {};
  const Json scale = explanation.value("saturation_scale", Json());
  return fmt::format("Saturation       {}{}, by bisection in {}\n",
                     display(explanation["saturation_rate"]),
                     scale.is_null() ? "" : fmt::format(" (at a scale of {})", display(scale)),
                     counted(explanation["saturation_trials"].size(), "trial"));
}

}  // namespace mpesim
