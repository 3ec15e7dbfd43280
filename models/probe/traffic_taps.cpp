#include "models/probe/traffic_taps.h"

#include <string>

#include "models/protocol/message.h"
#include "models/protocol/reassembled.h"

namespace mpesim {

tlm::tlm_initiator_socket<>& TrafficTaps::leaving(tlm::tlm_initiator_socket<>& socket, Link link,
                                                  NodeId /*node*/) {
  if (link != Link::traffic) return socket;
  BaseProtocolChecker& hop = add_hop();
  hop.on_begin = noting(NoteKind::send_traffic);
  hop.on_accepted = noting(NoteKind::sent_traffic);
  socket.bind(hop.in);
  return hop.out;
}

tlm::tlm_target_socket<>& TrafficTaps::entering(tlm::tlm_target_socket<>& socket, Link link,
                                                NodeId /*node*/) {
  if (link != Link::traffic) return socket;
  BaseProtocolChecker& hop = add_hop();
  hop.on_begin = noting(NoteKind::got_traffic);
  hop.out.bind(socket);
  return hop.in;
}

// Only a checker's watchers are wanted: a run that was cut short leaves transactions open.
BaseProtocolChecker& TrafficTaps::add_hop() {
  return hops_.emplace_back(("tap" + std::to_string(hops_.size())).c_str(),
                            [](const std::string& /*breach*/) {});
}

BaseProtocolChecker::Watcher TrafficTaps::noting(NoteKind kind) {
  return [this, kind](const Payload& packet, const sc_core::sc_time& /*at*/) {
    const Address address = address_of(packet);
    Observer* observer = context_.queue.observer();
    if (observer == nullptr || address.lane != Lane::traffic) return;

    const bool arrives = kind == NoteKind::got_traffic;
    const Cycles now = context_.queue.now();
    observer->noted(now, {.happening = kind,
                          .node = arrives ? address.to : address.from,
                          .peer = arrives ? address.from : address.to,
                          .size = Bytes{packet.get_data_length()},
                          .born = address.born(now),
                          .length = cycles_to_take(packet, context_.machine)});
  };
}

}  // namespace mpesim
