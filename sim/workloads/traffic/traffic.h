#pragma once

#include "sim/config/keys/key.h"

namespace mpesim {

Section traffic_section();

}  // namespace mpesim
