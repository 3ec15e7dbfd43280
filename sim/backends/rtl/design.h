#pragma once

#include <map>
#include <string>

#include "sim/backends/rtl/check.h"

namespace mpesim {

/// The parameters of the Verilog. Points that agree on them share a build.
struct Design {
  int nodes = 0;
  int algorithm = 0;  ///< A place in `rtl_algorithms`.
  int status_bits = 1;
  int status_step = 1;
  int slots = 0;

  /// What an algorithm never reads is left at 1, so that it makes no other design.
  static Design of(const Point& point);

  std::string algorithm_name() const { return std::string(rtl_algorithms.at(algorithm)); }
  bool has_status() const { return algorithm_name() != "ap"; }

  /// By their names in mpe_system.sv.
  std::map<std::string, int> parameters() const;

  /// Such as "8 nodes, apoc, 2 status bits".
  std::string describe() const;

  auto operator<=>(const Design&) const = default;
};

}  // namespace mpesim
