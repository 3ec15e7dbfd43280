#pragma once

#include <memory>

#include "models/rtl/pins.h"
#include "sim/backends/rtl/design.h"

namespace mpesim {

/// A new instance of the design. Verilator builds it, unless it has done so before.
std::unique_ptr<rtl::Pins> verilated(const Design& design, bool traces = false);

/// Builds what the points from `first` up to `end` run on, with their baselines. Done before a run,
/// a missing tool stops it once, and no point's time limit counts a build.
void verilate(const Config& config, std::uint64_t first, std::uint64_t end, int jobs);

}  // namespace mpesim
