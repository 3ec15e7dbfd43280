#pragma once

#include "sim/experiment/backend.h"

namespace mpesim {

/// The SystemC model. Its kernel elaborates once, so make all that are needed before any runs.
extern const BackendKind tlm_backend;

}  // namespace mpesim
