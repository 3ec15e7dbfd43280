#pragma once

#include <vector>

#include "sim/experiment/workload_kind.h"

namespace mpesim {

std::vector<WorkloadKind> builtin_workloads();

}  // namespace mpesim
