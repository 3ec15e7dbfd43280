#pragma once

#include <map>
#include <set>

#include "sim/backends/rtl/design.h"

namespace mpesim {

struct GateCount {
  double gates = 0;  ///< In two-input NAND gates, of four transistors each.
  int flip_flops = 0;
  int depth = 0;  ///< The most gates between pins and flip-flops.
};

struct DesignCost {
  GateCount mpe;  ///< One node's.
  GateCount bus;  ///< The whole crossbar, and the status register.
};

/// Has Yosys map each design to NAND gates, inverters and flip-flops, unless it has done so before.
std::map<Design, DesignCost> synthesise(const std::set<Design>& designs, int jobs);

}  // namespace mpesim
