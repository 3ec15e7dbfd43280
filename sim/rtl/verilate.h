#pragma once

#include <memory>
#include <set>

#include "models/rtl/pins.h"
#include "sim/rtl/design.h"

namespace mpesim {

/// A new instance of the design. Verilator builds it, unless it has done so before.
std::unique_ptr<rtl::Pins> verilated(const Design& design, bool traces = false);

/// What the points from `first` up to `end` run on, with their baselines.
std::set<Design> designs_of(const Config& config, std::uint64_t first, std::uint64_t end);

/// Builds them before a run, so that a missing tool stops it once, and no point's time limit counts
/// a build.
void verilate(const std::set<Design>& designs, int jobs);

}  // namespace mpesim
