#pragma once

#include "sim/experiment/backend.h"

namespace mpesim {

/// The Verilog, through Verilator. It builds and loads libraries, so it is no part of the API.
extern const BackendKind rtl_backend;

}  // namespace mpesim
