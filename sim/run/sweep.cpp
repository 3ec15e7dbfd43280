#include "sim/run/sweep.h"

#include <fmt/core.h>

#include <deque>

#include "sim/report/digest.h"
#include "sim/report/progress.h"
#include "sim/system/interrupts.h"

namespace mpesim {
namespace {

constexpr std::uint64_t most_failures_shown = 5;

Json as_object(const Columns& columns, const Row& row) {
  Json object;
  for (std::size_t place = 0; place < row.size(); ++place) object[columns[place].name] = row[place];
  return object;
}

}  // namespace

std::uint64_t run_sweep(const Sweep& sweep, PointSource& source,
                        const std::function<void(const FinishedPoint&)>& take) {
  const DeferredInterrupts deferred;
  Progress progress(sweep.end - sweep.begin, sweep.shows_progress);
  std::deque<std::optional<FinishedPoint>> window;  // From the point `next` on.
  std::uint64_t failures = 0;
  for (std::uint64_t next = sweep.begin; next < sweep.end; progress.show(next - sweep.begin)) {
    check_interrupt();
    while (window.size() < sweep_window && next + window.size() < sweep.end) {
      const std::uint64_t index = next + window.size();
      window.push_back(sweep.journal != nullptr ? sweep.journal->recall(index) : std::nullopt);
      if (!window.back()) source.request(index);
    }
    if (!window.front()) {
      std::vector<FinishedPoint> finished = source.collect();
      if (sweep.journal != nullptr) sweep.journal->keep(finished);
      for (FinishedPoint& point : finished) window.at(point.index - next) = std::move(point);
    }
    for (; !window.empty() && window.front(); window.pop_front(), ++next) {
      if (!window.front()->failure.empty() && ++failures <= most_failures_shown) {
        progress.clear();
        fmt::print(stderr, "mpesim: {}\n", window.front()->failure);
      }
      take(*window.front());
    }
  }
  return failures;
}

Json run_for_rows(const Config& config, const RunOptions& options) {
  const Columns columns = columns_of(config);
  LocalWorkers workers(config, options);
  Json rows = Json::array();
  run_sweep({0, config.points(), options.progress}, workers,
            [&](const FinishedPoint& point) { rows.push_back(as_object(columns, point.row)); });
  return rows;
}

Json explain_point(const Config& config, RunOptions options, std::uint64_t index) {
  const DeferredInterrupts deferred;
  options.explaining = true;
  LocalWorkers workers(config, options);
  const PointRuns runs = workers.run(index);
  const FinishedPoint point = workers.summarise(runs);

  const Columns columns = columns_of(config);
  const Json row = as_object(columns, point.row);
  Json explanation{{"point", index + 1}, {"points", config.points()}, {"keys", Json::object()}};
  for (const Column& column : columns) {
    (column.role == Column::Role::key ? explanation["keys"] : explanation)[column.name] =
        row[column.name];
  }
  if (runs.baseline && !failed(runs.baseline->result().outcome)) {
    explanation["baseline_cycles"] = runs.baseline->result().cycles.value;
  }
  if (options.trace && runs.baseline && &runs.baseline->result() != &runs.own.result())
    explanation["baseline"] = runs.baseline->result().explanation;
  if (runs.any_failed()) explanation["detail"] = point.failure;
  if (const Json& shown = runs.own.result().explanation; shown.is_object())
    explanation.update(shown);
  // Another point of the sweep may be why a lone broadcast's config has a caveat on `apoc_eager`.
  if (!explanation.contains("algorithm") || explanation["algorithm"] == "apoc_eager")
    explanation["notes"] = caveats(config);
  return explanation;
}

}  // namespace mpesim
