#pragma once

#include "models/probe/recorder.h"
#include "sim/experiment/backend.h"

namespace mpesim {

/// The status register and the order, the critical path, and each node's figures with their totals.
Json explain_run(const Point& point, const Verdict& verdict, const Recorder& recorder);

NodeUsage total_of(const std::vector<NodeUsage>& nodes);

/// Its part on a deadlock, which traffic alone can have too. It is empty if there was none.
Json explain_waits(const Verdict& verdict);

}  // namespace mpesim
