#include "models/engine/in_link.h"

#include <algorithm>

#include "models/protocol/reassembled.h"

namespace mpesim {

void InLink::open(const Burst& burst) {
  burst_ = burst;
  unseen_ = burst.size;
  open_ = true;
  ++wiring_.receive_usage.transfers;
}

void InLink::cancel() {
  reset();
  --wiring_.receive_usage.transfers;
}

Reply InLink::accept(Payload& packet) {
  const Address address = address_of(packet);
  // A bridge may have dropped the extension that marks the one byte of an empty packet.
  const Bytes size = burst_.size == Bytes{} ? Bytes{} : size_of(packet);
  if (!open_ || address.from != burst_.peer || address.offset + size > burst_.size) {
    packet.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    return Reply::completed;
  }
  const Machine& machine = wiring_.machine();
  const Cycles length = cycles_to_take(packet, machine);
  flowing_ = true;
  unseen_ -= size;
  arriving_ = std::min(size, machine.width * length.value);
  since_ = wiring_.now();

  const Extent kept{address.offset, std::min(size, saturating_sub(burst_.room, address.offset))};
  if (packet.is_write() && burst_.data != nullptr && kept.size != Bytes{}) {
    std::copy_n(packet.get_data_ptr(), kept.size.value, burst_.data + kept.offset.value);
  }
  if (burst_.onward != nullptr && (kept.size != Bytes{} || kept.offset == Bytes{})) {
    burst_.onward->forward(kept);
  }

  wiring_.receive_usage.bytes += size;
  wiring_.receive_usage.busy += machine.cycles_to_move(size);
  wiring_.spend(Activity::data, burst_.peer, length, [this, &packet] { on_last_word(packet); });
  return Reply::held;
}

void InLink::on_last_word(Payload& packet) {
  arriving_ = Bytes{};
  socket_.end_request(packet);
  socket_.respond(packet);
  if (unseen_ != Bytes{}) return;

  wiring_.spend(Activity::complete, burst_.peer, wiring_.timing().complete, [this] {
    open_ = flowing_ = false;
    wiring_.signal(burst_.peer, lane_,
                   {.kind = Control::Kind::complete, .context = burst_.chain, .id = burst_.id});
    on_closed_();
  });
}

void InLink::reset() {
  unseen_ = arriving_ = Bytes{};
  open_ = flowing_ = false;
}

}  // namespace mpesim
