#include "models/engine/out_link.h"

#include <algorithm>

namespace mpesim {

OutLink::OutLink(Wiring& wiring, Initiator& socket) : wiring_(wiring), socket_(socket) {
  socket.on_accepted([this](Payload& packet) { on_last_word(packet); });
}

void OutLink::open(NodeId peer, Lane lane, unsigned char* data, Bytes size) {
  burst_ = {.peer = peer, .lane = lane, .data = data, .size = size};
  ++wiring_.transmit_usage.transfers;
}

void OutLink::stream() {
  burst_.streaming = true;
  send({burst_.handed, std::min(burst_.size - burst_.handed, wiring_.machine().packet)});
}

void OutLink::forward(Extent packet) {
  wiring_.spend(Activity::forward, burst_.peer, wiring_.timing().forward,
                [this, packet] { send(packet); });
}

void OutLink::send(Extent packet) {
  if (burst_.handed == burst_.sent) burst_.since = wiring_.now();
  burst_.handed += packet.size;
  wiring_.transmit_usage.bytes += packet.size;
  wiring_.transmit_usage.busy += wiring_.machine().cycles_to_move(packet.size);

  wiring_.report(NoteKind::send_data, burst_.peer, packet.size);
  const Address address{burst_.peer, wiring_.node(), burst_.lane, packet.offset};
  unsigned char* const data = burst_.data != nullptr ? burst_.data + packet.offset.value : nullptr;
  socket_.send(wiring_.payloads().burst(address.encode(), data, packet.size));
}

void OutLink::on_last_word(const Payload& packet) {
  wiring_.report(NoteKind::sent_data, address_of(packet).to, size_of(packet));
  // With `complete: 0`, the link may close earlier in the cycle of its last word.
  burst_.sent = std::min(burst_.handed, burst_.sent + size_of(packet));
  burst_.since = wiring_.now();
  if (burst_.streaming && burst_.handed < burst_.size) stream();
}

Bytes OutLink::moved() const {
  return burst_.handed - wiring_.unmoved(burst_.handed - burst_.sent, burst_.since);
}

}  // namespace mpesim
