// What the workloads that are only messages and computations report.

#pragma once

#include "models/workload/program.h"
#include "sim/experiment/run.h"

namespace mpesim {

void add_message_columns(const Config& config, Columns& columns);

void report_messages(Run& run);

/// Simulates it, and reports those columns.
void run_program(Run& run, const Program& program);

}  // namespace mpesim
