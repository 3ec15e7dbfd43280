#include "models/core/topologies/parts/shaped.h"

#include <fmt/format.h>

namespace mpesim::topology_rows {

Grid shaped_grid(const BusSettings& bus, int nodes, bool wraps) {
  const std::vector<int> sides = bus.sides(nodes);
  const bool is_flat = sides.size() <= 2 && bus.concentration == 1;
  const int columns = is_flat ? sides.front() : Grid::squarest(nodes).columns;
  return {columns, nodes / columns, wraps};
}

std::optional<SettingFault> concentration_fault(const BusSettings& bus, int nodes) {
  if (nodes % bus.concentration == 0)
    return radix_fault("bus.concentration", "a router", 2 + bus.concentration);
  return SettingFault{"bus.concentration",
                      fmt::format("{} nodes do not fill routers of {} each; change one of them",
                                  nodes, bus.concentration)};
}

std::optional<SettingFault> lattice_fault(const BusSettings& bus, int nodes, Lattice::Rows rows) {
  if (auto fault = concentration_fault(bus, nodes)) return fault;
  const std::vector<int> sides = bus.sides(nodes);
  std::int64_t places = bus.concentration;
  int ports = bus.concentration;
  for (const int side : sides) {
    places = std::min<std::int64_t>(places * side, max_nodes + 1);
    ports += rows == Lattice::Rows::all_to_all ? side - 1 : 2;
  }
  if (places == nodes) {
    return radix_fault(ports > 2 * bus.concentration ? "bus.shape" : "bus.concentration",
                       fmt::format("each of {} routers", fmt::join(sides, " by ")), ports);
  }
  const std::string each = bus.concentration > 1
                               ? fmt::format(", with {} nodes on each router,", bus.concentration)
                               : "";
  return SettingFault{"bus.shape",
                      fmt::format("{}{} does not make {} nodes; change one of them, or leave the "
                                  "shape out to get the squarest grid",
                                  fmt::join(sides, " by "), each, nodes)};
}

}  // namespace mpesim::topology_rows
