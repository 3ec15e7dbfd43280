#include "sim/backends/rtl/design.h"

#include <fmt/core.h>

#include <algorithm>

namespace mpesim {

Design Design::of(const Point& point) {
  const RtlSettings& rtl = rtl_settings_of(point);
  const std::string name = rtl.algorithm.value_or("apoc");
  const auto place = std::ranges::find(rtl_algorithms, name) - rtl_algorithms.begin();
  Design design{
      .nodes = point.machine.nodes, .algorithm = static_cast<int>(place), .slots = rtl.slots};
  const StatusCoding& status = point.machine.status;
  if (name != "ap" && name != "apoc1" && status.bits > 1) {
    design.status_bits = status.bits;
    design.status_step = static_cast<int>(status.step.value);
  }
  return design;
}

std::map<std::string, int> Design::parameters() const {
  return {{"Nodes", nodes},
          {"Algorithm", algorithm},
          {"StatusBits", status_bits},
          {"StatusStep", status_step},
          {"Slots", slots}};
}

std::string Design::describe() const {
  return fmt::format("{} nodes, {}{}", nodes, algorithm_name(),
                     has_status() ? ", " + counted(status_bits, "status bit") : "");
}

}  // namespace mpesim
