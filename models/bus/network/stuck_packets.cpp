#include "models/bus/network/stuck_packets.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace mpesim {
namespace {

/// A router, and one of its input channels.
using Buffer = std::tuple<int, Port, int>;

struct Stall {
  Router::Blocked blocked;
  std::vector<Buffer> awaited;  // It can go on if any of these does.
};

std::map<Buffer, Stall> stalls_in(const Fabric& fabric) {
  const RouterGraph& graph = fabric.routes().graph();
  std::map<Buffer, Stall> stalls;
  for (int router = 0; router < graph.routers(); ++router) {
    for (const Router::Blocked& blocked : fabric.router(router).blocked()) {
      std::vector<Buffer> awaited;
      for (const Channel holder : blocked.holders)
        awaited.emplace_back(router, holder.port, holder.vc);
      if (awaited.empty()) {
        // Unless the next buffer is full, a credit or a flit is still on the link.
        const PortEnd& end = graph.end_of(router, blocked.output.port);
        if (!end.is_link() || !fabric.router(end.peer).is_full({end.peer_port, blocked.output.vc}))
          continue;
        awaited.emplace_back(end.peer, end.peer_port, blocked.output.vc);
      }
      stalls.emplace(Buffer(router, blocked.input.port, blocked.input.vc), Stall{blocked, awaited});
    }
  }
  return stalls;
}

/// Leaves those that wait only for each other.
void drop_passing_stalls(std::map<Buffer, Stall>& stalls) {
  const auto is_stalled = [&](const Buffer& it) { return stalls.contains(it); };
  const auto will_pass = [&](const auto& it) {
    return !std::ranges::all_of(it.second.awaited, is_stalled);
  };
  while (std::erase_if(stalls, will_pass) > 0) continue;
}

}  // namespace

std::vector<Wait> stuck_packets(const Fabric& fabric) {
  std::map<Buffer, Stall> stalls = stalls_in(fabric);
  drop_passing_stalls(stalls);
  if (stalls.empty()) return {};

  // As many steps as there are stalls must end on a cycle.
  Buffer first = stalls.begin()->first;
  for (std::size_t step = 0; step < stalls.size(); ++step) first = stalls.at(first).awaited.front();

  std::vector<Wait> waits;
  Buffer here = first;
  do {
    const int router = std::get<0>(here);
    const auto& [blocked, awaited] = stalls.at(here);
    here = awaited.front();
    const Flit& next = stalls.at(here).blocked.flit;
    if (next.packet == blocked.flit.packet && !(waits.empty() && here == first)) continue;
    const NodeId other = fabric.header_of(next).from;
    waits.push_back(
        {fabric.header_of(blocked.flit).from, other,
         fmt::format("packet to node {}", blocked.flit.to),
         fmt::format("{}channel {} of link {}->{}, {} node {}'s packet to node {}",
                     blocked.holders.empty() ? "room in " : "", blocked.output.vc, router,
                     fabric.routes().graph().end_of(router, blocked.output.port).peer,
                     blocked.holders.empty() ? "behind" : "held by", other.value, next.to)});
  } while (here != first);
  return waits;
}

}  // namespace mpesim
