#pragma once

#include "sim/experiment/catalogue.h"

namespace mpesim {

/// What the command offers: the library's workloads, and also the back ends that need a host.
const Catalogue& host_catalogue();

}  // namespace mpesim
