#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "models/core/bus_settings.h"

namespace mpesim {

/// The module that carries a topology. Once elaborated, it serves every topology of its kind, with
/// any settings.
enum class InterconnectKind : std::uint8_t { crossbar, bus, network };

/// The settings that a topology reads. It ignores the others.
struct SettingsRead {
  bool lanes = false;
  bool shape = false;
  bool routers = false;  ///< Their channels, buffers and cycles, and the words of a packet.
  bool concentration = false;
  bool radix = false;
  bool links = false;
};

/// Why a topology cannot be built as it is set.
struct SettingFault {
  std::string_view key;  ///< The config key at fault, such as "bus.vcs".
  std::string reason;
};

/// How bursts travel between two nodes: over one link, or through routers.
struct Switching {
  /// The links between two different nodes of a grid. `hops_between` knows every network.
  int (*hops)(const Grid& layout, NodeId from, NodeId to);

  /// The largest burst that travels whole, if packets are set to this many words.
  Bytes (*largest_packet)(Bytes width, int packet_words);

  /// In words, how long a packet takes when nothing else moves.
  std::string (*lone_packet)(const BusSettings& bus, int words);
};

/// All that other code knows of a topology.
struct TopologyKind {
  std::string_view name;
  Topology topology{};  ///< The table sets it.
  std::string_view summary;

  InterconnectKind interconnect{};
  SettingsRead reads;
  Switching switching{};
  bool has_formulas = false;  ///< Whether the algorithms' formulas give its cycles.

  /// Where the nodes lie: in one row that wraps, unless a topology says otherwise.
  Grid (*layout)(const BusSettings& bus, int nodes) = [](const BusSettings& /*bus*/, int nodes) {
    return Grid{nodes, 1, true};
  };

  /// The first setting that it cannot be built with. Ask before `layout` and `graph`.
  std::optional<SettingFault> (*fault)(const BusSettings& bus, int nodes) =
      [](const BusSettings& /*bus*/, int /*nodes*/) { return std::optional<SettingFault>(); };

  /// Of a network: its routers, links and nodes.
  RouterGraph (*graph)(const BusSettings& bus, int nodes) = nullptr;
};

}  // namespace mpesim
