#pragma once

#include "models/workload/program.h"
#include "sim/config/values/types.h"

namespace mpesim::type {

/// A list of operations, as under `program.per_node`.
Type<SharedScript> script();

}  // namespace mpesim::type
