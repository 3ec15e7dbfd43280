#include <fmt/core.h>

#include <array>
#include <cmath>

#include "sim/reproduce/papers.h"
#include "sim/sweep/sweep.h"

namespace mpesim {
namespace {

struct LatencyAt {
  double load;
  double cycles;
};

/// Measured with BookSim 2 (commit 28f4329) on the mesh of configs/booksim2.yaml, with
/// routing_delay = 0, separable input-first allocators, and all else at its default.
struct Curve {
  std::string pattern;
  std::vector<LatencyAt> below_saturation;
  double saturated_load;  // The next load that was measured.

  double saturation() const { return (below_saturation.back().load + saturated_load) / 2; }
};

std::array<Curve, 2> booksim_curves() {
  return {{{"uniform",
            {{0.01, 30.46},
             {0.10, 31.45},
             {0.20, 34.17},
             {0.30, 40.39},
             {0.35, 47.84},
             {0.38, 57.88},
             {0.40, 78.86}},
            0.42},
           {"transpose",
            {{0.01, 30.23}, {0.05, 30.65}, {0.10, 32.70}, {0.13, 36.88}, {0.14, 49.21}},
            0.15}}};
}

/// Measured in the same way on other networks of 64 nodes, with use_noc_latency = 0, so that every
/// link takes one cycle.
struct OtherCurve {
  std::string name;
  Names sets;
  std::array<LatencyAt, 2> latencies;
  double saturation;
};

std::vector<OtherCurve> other_booksim_curves() {
  const std::string uniform = "traffic.pattern=uniform";
  const std::string transpose = "traffic.pattern=transpose";
  return {
      {"o1turn, uniform", {"bus.routing=o1turn", uniform}, {{{0.02, 30.42}, {0.20, 34.66}}}, 0.395},
      {"o1turn, transpose",
       {"bus.routing=o1turn", transpose},
       {{{0.02, 30.24}, {0.14, 31.65}}},
       0.285},
      {"valiant, uniform",
       {"bus.routing=valiant", uniform},
       {{{0.02, 51.39}, {0.10, 56.78}}},
       0.195},
      {"valiant, transpose",
       {"bus.routing=valiant", transpose},
       {{{0.02, 51.45}, {0.10, 56.70}}},
       0.195},
      {"4x4x4 mesh, uniform",
       {"bus.shape=[4, 4, 4]", uniform},
       {{{0.02, 24.20}, {0.35, 28.93}}},
       0.714},
      {"torus, uniform", {"bus.topology=torus", uniform}, {{{0.02, 24.97}, {0.28, 29.35}}}, 0.565},
      {"torus, tornado",
       {"bus.topology=torus", "traffic.pattern=tornado"},
       {{{0.02, 33.29}, {0.10, 36.20}}},
       0.215},
      {"fat tree, uniform",
       {"bus.topology=fat_tree", uniform},
       {{{0.02, 22.68}, {0.33, 28.40}}},
       0.653},
      {"flattened butterfly, uniform",
       {"bus.topology=flattened_butterfly", "bus.shape=[4, 4]", "bus.concentration=4", uniform},
       {{{0.02, 15.14}, {0.30, 19.67}}},
       0.601},
  };
}

constexpr double latency_tolerance = 0.05;
constexpr double saturation_tolerance = 0.07;

/// A network counts as saturated once latency is this many times that at the lowest load.
constexpr double saturated_slowdown = 3;

/// The mean latency at each load. Infinite, where the point failed.
std::vector<double> latencies_at(Names sets, const std::vector<double>& loads,
                                 const RunOptions& options) {
  sets.push_back("sweep.traffic.rate=" + dump(Json(loads)));
  const Experiment experiment = shipped_experiment("booksim2", sets);
  std::vector<double> latencies;
  for (const Json& row : run_for_rows(experiment, options)) {
    const Json& latency = row["latency_cycles"];
    latencies.push_back(latency.is_null() ? HUGE_VAL : latency.get<double>());
  }
  return latencies;
}

/// Bisects all the loads that there are, so that the published figure plays no part.
double find_saturation(const Names& sets, double latency, RunOptions options) {
  options.warnings = false;  // The outcome is in doubt near saturation, but only latency counts.
  double below = 0;
  double above = 1;
  while (above - below > 0.01 * above) {
    const double load = (below + above) / 2;
    (latencies_at(sets, {load}, options).front() < latency ? below : above) = load;
  }
  return (below + above) / 2;
}

void compare(const Curve& curve, const RunOptions& options, Reproduction& found) {
  const Names sets{"traffic.pattern=" + curve.pattern};
  std::vector<double> loads;
  for (const LatencyAt& point : curve.below_saturation) loads.push_back(point.load);
  const std::vector<double> latencies = latencies_at(sets, loads, options);

  std::string near_saturation;
  for (std::size_t place = 0; place < loads.size(); ++place) {
    const auto [load, published] = curve.below_saturation[place];
    if (load <= 0.75 * curve.saturation()) {
      found.claims.push_back({fmt::format("{}: latency at {:.2f} (cycles)", curve.pattern, load),
                              Claim::Basis::held_out, published, latencies[place],
                              latency_tolerance});
    } else {
      near_saturation += fmt::format("\n  at {:.2f}: {:.2f} cycles, and {:.2f} in BookSim", load,
                                     latencies[place], published);
    }
  }
  found.claims.push_back({curve.pattern + ": saturation (flits a node a cycle)",
                          Claim::Basis::held_out, curve.saturation(),
                          find_saturation(sets, saturated_slowdown * latencies.front(), options),
                          saturation_tolerance});
  found.notes.push_back(
      fmt::format("Above three quarters of saturation, latency hangs on the seed and the length of "
                  "the run. For {}:{}",
                  curve.pattern, near_saturation));
}

void compare(const OtherCurve& curve, const RunOptions& options, Reproduction& found) {
  const auto& [low, middle] = curve.latencies;
  const std::vector<double> latencies = latencies_at(curve.sets, {low.load, middle.load}, options);
  for (std::size_t place = 0; const auto [load, published] : curve.latencies) {
    found.claims.push_back({fmt::format("{}: latency at {:.2f} (cycles)", curve.name, load),
                            Claim::Basis::held_out, published, latencies[place++],
                            latency_tolerance});
  }
  found.claims.push_back(
      {curve.name + ": saturation (flits a node a cycle)", Claim::Basis::held_out, curve.saturation,
       find_saturation(curve.sets, saturated_slowdown * latencies.front(), options),
       saturation_tolerance});
}

Reproduction reproduce_booksim(const RunOptions& options) {
  Reproduction found;
  found.notes = {
      "Saturation is the load at which latency is three times that at the lowest load. On the "
      "first two curves,\nBookSim's is taken "
      "half way between the two measured loads around it.\nThe routers have BookSim's pipeline "
      "and allocators, and no fitted parameter."};
  for (const Curve& curve : booksim_curves()) compare(curve, options, found);
  for (const OtherCurve& curve : other_booksim_curves()) compare(curve, options, found);
  return found;
}

}  // namespace

extern const Paper booksim2{
    "booksim2",
    "Networks of 64 nodes in BookSim 2: Nan Jiang and others, \"A Detailed and "
    "Flexible Cycle-Accurate Network-on-Chip Simulator\", 2013",
    Paper::Part::network, reproduce_booksim};

}  // namespace mpesim
