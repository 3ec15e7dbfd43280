#pragma once

#include <string>

#include "sim/common/json.h"

namespace mpesim {

/// A resolved config as YAML that reads back the same.
std::string config_text(const Json& config);

}  // namespace mpesim
