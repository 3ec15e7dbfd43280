#pragma once

#include <vector>

#include "models/cipher/cores.h"
#include "sim/config/keys/point.h"

namespace mpesim {

/// For a workload that is timed in core cycles: one core for each node, as `usual` where the user
/// said nothing. A list of `cores` supplies `nodes`.
const std::vector<CoreKind>& resolve_cores(Point& point, const CoreKind& usual);

/// What that gave. It is empty if the workload is timed in bus cycles.
const std::vector<CoreKind>& cores_of(const Point& point);

/// Has the cores' caches count as used.
void weigh_caches(Point& point);

}  // namespace mpesim
