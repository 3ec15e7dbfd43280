// Settles `segments: auto` and `algorithm: auto` where the crossbar's formulas do not hold, by
// simulating a few candidates. So it needs no model of any interconnect but the interconnect
// itself.

#pragma once

#include <cstdint>
#include <functional>

#include "sim/experiment/run.h"

namespace mpesim {

/// Whether the crossbar's formulas may not give the best choice for it.
bool needs_trials(const Call& call, const Machine& machine);

/// The call with the choice that was quickest, when it is all that the point runs. If there is
/// nothing to try, it is the call as it was, and `backend` is never asked for.
Call tuned_at_start(const Call& call, const Point& point, const std::function<Backend&()>& backend);

/// The run's environment, in which a workload's calls are tuned on the idle machine.
Environment tuning_environment(Run& run);

/// The most transfers of any collective's algorithm that may be tried for this call.
std::uint64_t most_transfers_tried(const Call& call, const Machine& machine);

}  // namespace mpesim
