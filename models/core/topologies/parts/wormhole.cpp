#include "models/core/topologies/parts/wormhole.h"

#include <fmt/format.h>

namespace mpesim::topology_rows {
namespace {

/// Of all routers together, for each of their ports. It bounds the memory of a full network.
constexpr std::uint64_t most_buffered_words = std::uint64_t{1} << 22;

std::optional<SettingFault> shape_fault(int columns, int rows, int nodes) {
  if (std::int64_t{columns} * rows == nodes) return std::nullopt;
  return SettingFault{
      "bus.shape", fmt::format("{} by {} does not make {} nodes; change one of them, or leave the "
                               "shape out to get the squarest grid",
                               columns, rows, nodes)};
}

std::optional<SettingFault> router_fault(const RouterSettings& router, const Grid& grid) {
  if (grid.wraps && router.vcs < 2) {
    return SettingFault{"bus.vcs",
                        "a ring or torus would deadlock without a channel for each side of its "
                        "dateline; use 2 or more"};
  }
  if (std::uint64_t{1} * grid.nodes() * router.vcs * router.buffer_words > most_buffered_words) {
    return SettingFault{
        "bus.buffer_words",
        fmt::format("nodes x bus.vcs x bus.buffer_words is over the limit of {}; lower one",
                    fmt::group_digits(most_buffered_words))};
  }
  return std::nullopt;
}

}  // namespace

std::string lone_routed_packet(const BusSettings& bus, int words) {
  return fmt::format("{}H + {} + 1 cycles through H routers", bus.router.cycles, words);
}

Grid shaped_grid(const BusSettings& bus, int nodes, bool wraps) {
  const int columns = bus.columns ? *bus.columns : Grid::squarest(nodes).columns;
  return {columns, nodes / columns, wraps};
}

std::optional<SettingFault> network_fault(const BusSettings& bus, int nodes) {
  const Grid grid = bus.grid(nodes);
  if (bus.kind().reads.shape) {
    if (auto fault = shape_fault(grid.columns, bus.rows.value_or(grid.rows), nodes)) return fault;
  }
  return router_fault(bus.router, grid);
}

}  // namespace mpesim::topology_rows
