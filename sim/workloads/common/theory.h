// Formulas to show beside a lone broadcast or collective. No result comes from one.

#pragma once

#include "models/probe/recorder.h"
#include "models/workload/call.h"
#include "sim/config/keys/point.h"

namespace mpesim {

/// When the last busy node comes free.
Cycles last_free(const Point& point);

/// Whether they give the cycles of this machine, while it has no other work.
bool formulas_hold(const Machine& machine);

/// The formula's `text`, `terms` and `cycles`; null if the algorithm has none.
Json theory_of(const Point& point, const Call& call, const Recorder& recorder);

}  // namespace mpesim
