#include "models/engine/transmit_port.h"

#include <utility>

namespace mpesim {

TransmitPort::TransmitPort(Wiring& wiring, Initiator& socket) : wiring_(wiring), socket_(socket) {
  socket.on_accepted([this](Payload& packet) {
    wiring_.report(NoteKind::sent_data, address_of(packet).to, size_of(packet));
    // With `complete: 0`, the link may close earlier in the cycle of its last word.
    if (holder_.user != nullptr) holder_.user->on_last_word(size_of(packet));
  });
}

void TransmitPort::claim(const Claim& claim) {
  if (renewed_ == claim.id) renewed_.reset();
  if (users_ == 1 && free_since_ < wiring_.now()) {
    grant(claim);
    return;
  }
  waiting_.emplace(claim.id, Waiting{claim});
  if (claim.ready_from) unanswered_.push_back(claim.id);
  arbitrate_soon();
}

void TransmitPort::leave() {
  --users_;
  holder_ = {};
  free_since_ = wiring_.now();
  arbitrate_soon();
}

void TransmitPort::on_held(std::uint64_t id) {
  if (renewed_ != id) return;
  renewed_.reset();
  arbitrate_soon();
}

void TransmitPort::arbitrate_soon() {
  if (waiting_.empty() || std::exchange(arbitration_due_, true)) return;
  wiring_.queue().in_stage(Stage::transmit, [this] { arbitrate(); });
}

void TransmitPort::arbitrate() {
  arbitration_due_ = false;
  if (holder_.user == nullptr && !renewed_) {
    const auto [oldest, is_declined] = waiting_.extract(waiting_.begin()).mapped();
    if (is_declined) {
      renewed_ = oldest.id;
      wiring_.signal(*oldest.ready_from, Lane::transfer,
                     {.kind = Control::Kind::renew, .id = oldest.id});
    } else {
      std::erase(unanswered_, oldest.id);
      grant(oldest);
    }
  }
  // A ready is declined only for a burst that is under way, or two engines could decline for good.
  if (holder_.user == nullptr) return;
  for (const std::uint64_t id : std::exchange(unanswered_, {})) {
    Waiting& loser = waiting_.at(id);
    loser.is_declined = true;
    wiring_.signal(*loser.claim.ready_from, Lane::transfer,
                   {.kind = Control::Kind::decline, .id = id});
  }
}

void TransmitPort::grant(const Claim& claim) {
  holder_ = claim;
  claim.user->on_port();
}

void TransmitPort::reset() {
  holder_ = {};
  waiting_.clear();
  unanswered_.clear();
  renewed_.reset();
  free_since_ = Cycles{};
  users_ = 0;
  arbitration_due_ = false;
}

}  // namespace mpesim
