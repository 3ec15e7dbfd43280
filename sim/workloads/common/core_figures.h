// What the workloads that are timed in core cycles report.

#pragma once

#include "sim/experiment/run.h"

namespace mpesim {

inline double as_real(Cycles cycles) { return static_cast<double>(cycles.value); }
Json in_ms(const Point& point, double cycles);
/// Over the whole run. Null if that took no time.
Json per_second(const Run& run, std::uint64_t count);

/// A node's utilisation is the share of the run in which its core had a thread running.
void add_utilisation_columns(Columns& columns);
void report_utilisation(Run& run);

}  // namespace mpesim
