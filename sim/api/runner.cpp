#include "sim/api/runner.h"

#include <algorithm>
#include <new>

namespace mpesim {

void Runner::add(const Structure& structure, bool traces) {
  backends_.emplace_back(structure, structure.backend->make(structure, traces));
}

Backend* Runner::backend_for(const Point& point) const {
  const auto found =
      std::ranges::find_if(backends_, [&](const auto& it) { return it.first.can_run(point); });
  return found != backends_.end() ? found->second.get() : nullptr;
}

Result Runner::run(const Experiment& experiment, RunId id, const RunSettings& settings) {
  is_spent_ = true;  // An exception leaves the kernel unusable.
  try {
    const Point point = experiment.point(experiment.overrides_of(id));
    Backend& backend = *backend_for(point);
    Result result = experiment.simulate(id, point, backend, settings);
    is_spent_ = !backend.is_reusable() || experiment.workload_kind().runs_executable;
    return result;
  } catch (const std::bad_alloc&) {
    return host_failure(Outcome::crashed, std::string("it ran out of memory; ") + memory_remedy);
  } catch (const std::exception& error) {
    return host_failure(Outcome::crashed, error.what());
  }
}

}  // namespace mpesim
