#pragma once

#include <string>

#include "sim/experiment/experiment.h"

namespace mpesim {

/// One point in full, as `mpesim explain --format json` prints it: its row, and all that its run
/// shows. Its runs must have been made with `RunSettings::explanation`.
Json explain_point(const Experiment& experiment, const PointResults& results);

/// The same, as text for a person.
std::string explanation_text(const Experiment& experiment, const Json& explanation);

}  // namespace mpesim
