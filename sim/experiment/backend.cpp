#include "sim/experiment/backend.h"

#include <algorithm>
#include <bit>

namespace mpesim {

bool Structure::can_run(const Point& point) const {
  return backend == &backend_of(point) && interconnect == point.machine.bus.kind().interconnect &&
         has_traffic == point.traffic.has_value() && capacity >= point.machine.nodes &&
         nics >= point.demands.nics;
}

Structure structure_of(const Point& point, int most_nodes) {
  constexpr unsigned smallest = 64;
  constexpr Bytes step{64 << 20};
  constexpr Bytes each_operation{400};
  const unsigned capacity =
      std::max(smallest, std::bit_ceil(static_cast<unsigned>(point.machine.nodes)));
  const Bytes data = point.demands.memory + each_operation * point.demands.operations;
  return {&backend_of(point),
          point.machine.bus.kind().interconnect,
          point.traffic.has_value(),
          std::min(most_nodes, static_cast<int>(capacity)),
          step * ((data.value + step.value / 2) / step.value),
          point.demands.nics};
}

}  // namespace mpesim
