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

/// A network counts as saturated once latency is this many times that at the lowest load.
constexpr double saturated_slowdown = 3;

/// The mean latency at each load. Infinite, where the point failed.
std::vector<double> latencies_at(const std::string& pattern, const std::vector<double>& loads,
                                 const RunOptions& options) {
  const Experiment experiment = shipped_experiment(
      "booksim2", {"traffic.pattern=" + pattern, "sweep.traffic.rate=" + dump(Json(loads))});
  std::vector<double> latencies;
  for (const Json& row : run_for_rows(experiment, options)) {
    const Json& latency = row["latency_cycles"];
    latencies.push_back(latency.is_null() ? HUGE_VAL : latency.get<double>());
  }
  return latencies;
}

/// Bisects all the loads that there are, so that the published figure plays no part.
double find_saturation(const std::string& pattern, double latency, const RunOptions& options) {
  double below = 0;
  double above = 1;
  while (above - below > 0.01 * above) {
    const double load = (below + above) / 2;
    (latencies_at(pattern, {load}, options).front() < latency ? below : above) = load;
  }
  return (below + above) / 2;
}

void compare(const Curve& curve, const RunOptions& options, Reproduction& found) {
  std::vector<double> loads;
  for (const LatencyAt& point : curve.below_saturation) loads.push_back(point.load);
  const std::vector<double> latencies = latencies_at(curve.pattern, loads, options);

  std::string near_saturation;
  for (std::size_t place = 0; place < loads.size(); ++place) {
    const auto [load, published] = curve.below_saturation[place];
    if (load <= 0.75 * curve.saturation()) {
      found.claims.push_back({fmt::format("{}: latency at {:.2f} (cycles)", curve.pattern, load),
                              Claim::Basis::held_out, published, latencies[place], 0.05});
    } else {
      near_saturation += fmt::format("\n  at {:.2f}: {:.2f} cycles, and {:.2f} in BookSim", load,
                                     latencies[place], published);
    }
  }
  found.claims.push_back(
      {curve.pattern + ": saturation (flits a node a cycle)", Claim::Basis::held_out,
       curve.saturation(),
       find_saturation(curve.pattern, saturated_slowdown * latencies.front(), options), 0.07});
  found.notes.push_back(
      fmt::format("Above three quarters of saturation, latency hangs on the seed and the length of "
                  "the run. For {}:{}",
                  curve.pattern, near_saturation));
}

Reproduction reproduce_booksim(const RunOptions& options) {
  Reproduction found;
  found.notes = {
      "Saturation is the load at which latency is three times that at 0.01. BookSim's is taken "
      "half way between\nthe two measured loads around it. The routers have BookSim's pipeline "
      "and allocators, and no fitted parameter."};
  for (const Curve& curve : booksim_curves()) compare(curve, options, found);
  return found;
}

}  // namespace

extern const Paper booksim2{"booksim2",
                            "An 8x8 mesh in BookSim 2: Nan Jiang and others, \"A Detailed and "
                            "Flexible Cycle-Accurate Network-on-Chip Simulator\", 2013",
                            Paper::Part::network, reproduce_booksim};

}  // namespace mpesim
