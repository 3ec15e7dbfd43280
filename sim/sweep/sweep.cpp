#include "sim/sweep/sweep.h"

#include <fmt/core.h>

#include <deque>

#include "sim/sweep/progress.h"
#include "sim/system/console.h"
#include "sim/system/interrupts.h"

namespace mpesim {
namespace {

constexpr std::uint64_t most_failures_shown = 5;
constexpr std::uint64_t most_warnings_shown = 3;

/// Tells of a sweep's first few failures and warnings, and counts them all.
struct Complaints {
  std::uint64_t failures = 0;
  std::uint64_t warnings = 0;
  bool shows_warnings = true;

  void add(const FinishedPoint& point, Progress& progress) {
    if (!point.failure.empty() && ++failures <= most_failures_shown) {
      progress.clear();
      tell("mpesim: {}\n", point.failure);
    }
    if (shows_warnings && !point.warning.empty() && ++warnings <= most_warnings_shown) {
      progress.clear();
      warn(point.warning);
    }
  }

  void finish(Progress& progress) const {
    if (warnings <= most_warnings_shown) return;
    progress.clear();
    warn(fmt::format("likewise for {}; `mpesim explain` with --point N shows a point's warning",
                     counted(warnings - most_warnings_shown, "more point")));
  }
};

}  // namespace

std::uint64_t run_sweep(const Sweep& sweep, PointSource& source,
                        const std::function<void(const FinishedPoint&)>& take) {
  const DeferredInterrupts deferred;
  Progress progress(sweep.end - sweep.begin, sweep.shows_progress);
  std::deque<std::optional<FinishedPoint>> window;  // From the point `next` on.
  Complaints complaints{.shows_warnings = sweep.shows_warnings};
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
      complaints.add(*window.front(), progress);
      take(*window.front());
    }
  }
  complaints.finish(progress);
  return complaints.failures;
}

void prepare_backends(const Experiment& experiment, std::uint64_t first, std::uint64_t end,
                      int jobs) {
  for (const BackendKind* backend : experiment.named_backends()) {
    if (backend->prepare != nullptr) backend->prepare(experiment, first, end, jobs);
  }
}

Json run_for_rows(const Experiment& experiment, const RunOptions& options) {
  LocalWorkers workers(experiment, options);
  Json rows = Json::array();
  const Sweep sweep{.end = experiment.points(),
                    .shows_progress = options.progress,
                    .shows_warnings = options.warnings};
  run_sweep(sweep, workers, [&](const FinishedPoint& point) {
    rows.push_back(as_object(experiment.columns(), point.row));
  });
  return rows;
}

Json run_for_explanation(const Experiment& experiment, RunOptions options, std::uint64_t index) {
  const DeferredInterrupts deferred;
  options.each_run.explanation = true;
  return LocalWorkers(experiment, options).explain(index);
}

}  // namespace mpesim
