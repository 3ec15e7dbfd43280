// `traffic.find_saturation`: the highest load that the interconnect carries.

#pragma once

#include <string>

#include "sim/experiment/run.h"

namespace mpesim {

void add_saturation_columns(const Config& config, Columns& columns);

/// Runs trials of the point's traffic alone, if the point asks for that. Returns a warning, or "".
std::string report_saturation_load(Run& run);

/// Its line of an explanation, or "".
std::string saturation_load_text(const Json& explanation);

}  // namespace mpesim
