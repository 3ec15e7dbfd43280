#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "models/core/grid.h"

namespace mpesim {

/// A row's place in the table `topologies`. A later row needs no name here: find it by `named`.
enum class Topology : std::uint8_t { crossbar, shared, multilayer, ring, mesh, torus };

struct TopologyKind;

inline constexpr int max_vcs = 32;
inline constexpr int max_buffer_words = 1024;
inline constexpr int max_packet_words = 65'536;

struct RouterSettings {
  int vcs = 4;           ///< Virtual channels for data on each link. At least 2 if the grid wraps.
  int buffer_words = 8;  ///< Of each virtual channel.
  int cycles = 4;        ///< Two to allocate; the rest to cross the switch and the link.
};

/// The interconnect's settings. Each topology reads those that it has a use for.
struct BusSettings {
  Topology topology = Topology::crossbar;
  int lanes = 2;
  std::optional<int> columns;  ///< Of a mesh or torus. The squarest exact grid, unless given.
  RouterSettings router;
  std::map<NodeId, int> tickets;  ///< For the lottery. A node that is not listed holds one.
  std::optional<int> rows;        ///< Beside `columns`. They are refused unless they fit the nodes.

  /// The topology's row, from which all of the following are read.
  const TopologyKind& kind() const;

  bool is_bus() const;
  bool is_planar() const;
  bool is_network() const;

  /// The bursts that a bus carries at a time.
  int lanes_in_use() const;

  /// Where the nodes lie.
  Grid grid(int nodes) const;
};

}  // namespace mpesim
