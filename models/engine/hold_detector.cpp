#include "models/engine/hold_detector.h"

#include <utility>

namespace mpesim {

void HoldDetector::on_request(NodeId sender, const Control& request) {
  if (!wiring_.lets_pass() || is_expected(sender, request)) return;
  in_doubt_.push_back(sender);
  check_soon();
}

void HoldDetector::on_taken(const Mailbox::Match& match) {
  if (!wiring_.lets_pass()) return;
  if (const Mailbox::Request* next = mailbox_.newest_from(match.sender);
      next != nullptr && !next->is_held) {
    in_doubt_.push_back(match.sender);
    check_soon();
  }
  if (const Envelope wanted = Mailbox::envelope_of(match.receive.job.operation);
      relying_.contains(wanted)) {
    taken_.push_back(wanted);
    check_soon();
  }
}

bool HoldDetector::is_expected(NodeId sender, const Control& request) {
  const Mailbox::Receive* const receive = mailbox_.receive_for(sender, request);
  if (receive == nullptr) return false;
  const Envelope wanted = Mailbox::envelope_of(receive->job.operation);
  if (wanted.sender == any_node) relying_[wanted].insert(sender);
  return true;
}

void HoldDetector::check_soon() {
  if (std::exchange(check_due_, true)) return;
  wiring_.queue().in_stage(Stage::hold, [this] { check(); });
}

void HoldDetector::check() {
  check_due_ = false;
  for (const Envelope& wanted : taken_) {
    if (mailbox_.has_receive(wanted)) continue;
    if (const auto senders = relying_.extract(wanted))
      in_doubt_.insert(in_doubt_.end(), senders.mapped().begin(), senders.mapped().end());
  }
  taken_.clear();

  for (const NodeId sender : std::exchange(in_doubt_, {})) {
    Mailbox::Request* const request = mailbox_.newest_from(sender);
    if (request == nullptr || request->is_held || is_expected(sender, request->message)) continue;
    request->is_held = true;
    wiring_.signal(sender, Lane::transfer,
                   {.kind = Control::Kind::held, .id = request->message.id});
  }
}

void HoldDetector::reset() {
  in_doubt_.clear();
  relying_.clear();
  taken_.clear();
  check_due_ = false;
}

}  // namespace mpesim
