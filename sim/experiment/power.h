// The `power` section, which adds its columns to those of any workload.

#pragma once

#include "sim/experiment/run.h"

namespace mpesim {

Section power_section();
void add_power_columns(Columns& columns);
/// Does nothing if the point lacks the section.
void report_power(Run& run);

}  // namespace mpesim
