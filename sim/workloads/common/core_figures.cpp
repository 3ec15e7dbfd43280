#include "sim/workloads/common/core_figures.h"

#include <algorithm>

#include "sim/experiment/run_explanation.h"

namespace mpesim {

Json in_ms(const Point& point, double cycles) {
  return to_ten_digits(cycles * 1e3 / point.machine.clock_hz);
}

Json per_second(const Run& run, std::uint64_t count) {
  const Cycles cycles = run.verdict().cycles;
  if (cycles == Cycles{}) return nullptr;
  return to_ten_digits(static_cast<double>(count) * run.point().machine.clock_hz / as_real(cycles));
}

void add_utilisation_columns(Columns& columns) {
  columns.insert(columns.end(), {headline({"utilisation", "Mean utilisation", ""}),
                                 {"utilisation_min", "Lowest utilisation", ""},
                                 {"utilisation_max", "Highest utilisation", ""}});
}

void report_utilisation(Run& run) {
  const std::vector<NodeUsage>& nodes = run.verdict().nodes;
  const double cycles = as_real(std::max(run.verdict().cycles, Cycles{1}));
  const double mean = as_real(total_of(nodes).computing) / static_cast<double>(nodes.size());
  const auto [least, most] = std::ranges::minmax(nodes, {}, &NodeUsage::computing);
  run.report("utilisation", to_ten_digits(mean / cycles));
  run.report("utilisation_min", to_ten_digits(as_real(least.computing) / cycles));
  run.report("utilisation_max", to_ten_digits(as_real(most.computing) / cycles));

  if (!run.is_explained()) return;
  for (std::size_t node = 0; node < nodes.size(); ++node)
    run.explanation()["nodes"][node]["utilisation"] =
        to_ten_digits(as_real(nodes[node].computing) / cycles);
}

}  // namespace mpesim
