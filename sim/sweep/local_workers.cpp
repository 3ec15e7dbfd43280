#include "sim/sweep/local_workers.h"

#include <algorithm>

#include "sim/experiment/point_explanation.h"
#include "sim/results/folder/journal.h"

namespace mpesim {

std::vector<FinishedPoint> LocalWorkers::collect() {
  if (std::ranges::none_of(pending_, &PendingPoint::done)) pool_.work();
  std::vector<FinishedPoint> finished;
  for (const PendingPoint& point : pending_) {
    if (point.done()) finished.push_back(experiment_.finish(point.results()));
  }
  std::erase_if(pending_, std::mem_fn(&PendingPoint::done));
  return finished;
}

Json LocalWorkers::explain(std::uint64_t index) {
  const PendingPoint point = submit(index);
  while (!point.done()) pool_.work();
  return explain_point(experiment_, point.results());
}

LocalWorkers::PendingPoint LocalWorkers::submit(std::uint64_t index) {
  const Overrides overrides = experiment_.overrides_of({index});
  if (!experiment_.has_baseline()) return {index, start({index}, overrides)};
  if (!experiment_.has_baseline(index)) return {index, share({index}, overrides)};
  return {index, share({index}, overrides),
          share({index, true}, experiment_.overrides_of({index, true}))};
}

Pool::Future LocalWorkers::start(RunId id, const Overrides& overrides) {
  return pool_.submit(id, structure_of(experiment_.point(overrides), experiment_.most_nodes()));
}

/// A point is often another's baseline, so a recent run serves all that have its overrides.
Pool::Future LocalWorkers::share(RunId id, const Overrides& overrides) {
  if (recent_.size() > 2 * sweep_window) recent_.clear();
  const auto [run, is_new] = recent_.try_emplace(signature_of(overrides));
  if (is_new) run->second = start(id, overrides);
  return run->second;
}

}  // namespace mpesim
