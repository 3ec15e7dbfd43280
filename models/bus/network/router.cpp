#include "models/bus/network/router.h"

namespace mpesim {

Router::Router(const Grid& grid, NodeId node, const RouterSettings& settings)
    : routes_(routes_of(grid, settings)), number_(node.value), routers_(*routes_, headers_, 1) {}

void Router::receive(Channel input, Flit flit) {
  if (flit.packet >= headers_.size()) headers_.resize(flit.packet + 1);
  VirtualChannels& channels = routers_.channels();
  const ChannelId id = id_of(input);
  channels.check_room(channels.flits_in(id));
  if (!amid_packet_.contains(id)) routers_.receive_head(id, flit);
  ++channels.flits_in(id);
  ++flits_;
  if (flit.is_tail()) {
    amid_packet_.erase(id);
  } else {
    amid_packet_.insert(id);
  }
}

void Router::step(std::vector<Departure>& departures) {
  const SwitchPaths winners = routers_.allocate();
  for (SwitchPath* const it : winners) {
    routers_.depart(*it);
    departures.push_back({it->last_departed(), it->from, it->to});
    --flits_;
  }
  routers_.end_cycle(winners);
}

}  // namespace mpesim
