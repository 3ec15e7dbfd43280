#include "sim/run/rows.h"

#include <algorithm>
#include <cmath>

#include "sim/run/experiment.h"
#include "sim/run/power.h"
#include "sim/run/traffic_results.h"

namespace mpesim {
namespace {

constexpr double ns_per_second = 1e9;

/// Exact wherever a cycle is a whole number of nanoseconds.
Json time_ns(const Run& run) {
  const double period = ns_per_second / run.clock_hz;
  const Cycles cycles = run.result().cycles;
  const Cycles whole = cycles * static_cast<std::uint64_t>(period);
  if (period == std::floor(period) && whole != Cycles::max()) return whole.value;
  return static_cast<double>(cycles.value) * ns_per_second / run.clock_hz;
}

Json speedup(const Run& own, const Run& baseline) {
  const auto cycles = [](const Run& run) { return static_cast<double>(run.result().cycles.value); };
  if (failed(baseline.result().outcome) || cycles(own) == 0 || cycles(baseline) == 0)
    return nullptr;
  return cycles(baseline) / cycles(own) * (own.clock_hz / baseline.clock_hz);
}

}  // namespace

bool PointRuns::any_failed() const {
  return failed(own.result().outcome) || (baseline && failed(baseline->result().outcome));
}

Columns columns_of(const Config& config) {
  using Role = Column::Role;
  constexpr bool headline = true;
  Columns columns;
  if (!config.study().cases.empty()) columns.push_back({"case", "Case", "", Role::key, headline});
  for (const Axis& axis : config.study().axes) {
    const KeyName& key = axis.key();
    const bool counts_messages =
        key.name == "cipher.chunk" && config.gives("cipher.algorithm", "rsa");
    const Quantity quantity =
        key.holds_keys || counts_messages ? Quantity::none : key.key->shape.quantity;
    columns.push_back({key.name, key.label(), std::string(unit_of(quantity)), Role::key, headline});
  }
  columns.push_back({"outcome", "Outcome", "", Role::outcome, headline});
  columns.push_back({"cycles", "Time", "cycles", Role::result, headline});
  columns.push_back({"time_ns", "Time", "ns", Role::result, headline});
  if (config.has_baseline()) columns.push_back({"speedup", "Speed-up", "", Role::result, headline});
  for (Column& own : experiment_of(config).columns(config)) columns.push_back(std::move(own));
  if (config.mentions("power")) std::ranges::move(power_columns(), std::back_inserter(columns));
  if (config.has_baseline()) columns.push_back({"saved_cycles", "Saved on the baseline", "cycles"});
  if (config.has_traffic()) std::ranges::copy(traffic_columns(), std::back_inserter(columns));
  return columns;
}

Row row_of(const Config& config, const PointRuns& runs, std::size_t columns) {
  const Result& result = runs.own.result();
  const std::size_t traffic_width = config.has_traffic() ? traffic_columns().size() : 0;
  Row row = config.cells_of(runs.index);
  row.reserve(columns);
  row.emplace_back(name_of(result.outcome));
  if (!failed(result.outcome)) {
    row.emplace_back(result.cycles.value);
    row.push_back(time_ns(runs.own));
    const bool is_timed = config.workload() != "traffic";  // That lasts as long as it is measured.
    if (runs.baseline) row.push_back(is_timed ? speedup(runs.own, *runs.baseline) : Json());
    row.insert(row.end(), result.figures.begin(), result.figures.end());
    if (runs.baseline && is_timed && !runs.any_failed()) {
      row.resize(columns - traffic_width - 1);  // Past any power columns that this point lacks.
      row.emplace_back(
          static_cast<std::int64_t>(runs.baseline->result().cycles.value - result.cycles.value));
    }
  }
  row.resize(columns);
  if (!failed(result.outcome)) std::ranges::copy_backward(result.traffic, row.end());
  return row;
}

}  // namespace mpesim
