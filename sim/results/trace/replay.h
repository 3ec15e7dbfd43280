#pragma once

#include <iosfwd>

#include "sim/results/trace/listener.h"
#include "sim/results/trace/run.h"

namespace mpesim::trace {

/// Follows the text of a run's events.csv once, and tells the listeners what it adds up to. It
/// holds only what is under way, and knows no latencies: every cycle is one that was recorded.
void replay(const Run& run, std::istream& events, Listeners listeners);

}  // namespace mpesim::trace
