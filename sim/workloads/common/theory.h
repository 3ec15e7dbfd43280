// Formulas to show beside a lone broadcast or collective. No result comes from one.

#pragma once

#include "models/probe/recorder.h"
#include "models/workload/call.h"
#include "sim/config/keys/point.h"

namespace mpesim {

/// When the last busy node comes free.
Cycles last_free(const Point& point);

/// The formula's `text`, `terms` and `cycles`; null if the algorithm has none.
Json theory_of(const Point& point, const Call& call, const Recorder& recorder);

}  // namespace mpesim
