#include "models/core/topologies/parts/wormhole.h"

#include <fmt/format.h>

#include <algorithm>

namespace mpesim::topology_rows {

std::string lone_routed_packet(const BusSettings& bus, int words) {
  const std::string links =
      bus.link_cycles > 1 ? fmt::format(" + {}(H - 1)", bus.link_cycles - 1) : "";
  const bool is_listed = bus.kind().reads.links;
  std::string formula =
      fmt::format("{}H{} + {} + 1 cycles through H routers{}", bus.router.cycles, links, words,
                  is_listed ? ", where no link has a latency of its own" : "");
  const int credit_loop = std::max(5, bus.router.cycles + 1) + 2 * (bus.link_cycles - 1);
  const int ample = std::min(words, credit_loop);
  if (bus.router.buffer_words >= ample) return formula;
  return fmt::format(
      "at least {}; buffers of {} are too shallow for it to be exact, and bus.buffer_words: {} "
      "would do",
      formula, bus.router.buffer_words, ample);
}

std::optional<SettingFault> radix_fault(std::string_view key, std::string_view router, int ports) {
  if (ports <= max_router_ports) return std::nullopt;
  return SettingFault{key, fmt::format("{} would have {} ports, for its links and its nodes, which "
                                       "is over the limit of {}; give it fewer",
                                       router, fmt::group_digits(ports), max_router_ports)};
}

}  // namespace mpesim::topology_rows
