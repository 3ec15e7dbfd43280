#include "models/engine/sender.h"

#include <fmt/core.h>

#include <algorithm>

namespace mpesim {

void Sender::begin(const Job& job) {
  const Operation& operation = job.operation;
  Send& send = sends_.try_emplace(job.id, job, wiring_, port_).first->second;
  unheld_ += operation.buffer.size;
  send.link.open(job, send.is_receiving ? operation.next : operation.peer);
  if (send.is_receiving) {
    receiver_.post(job);
    return;
  }
  wiring_.spend(Activity::issue, operation.peer, wiring_.timing().issue, [this, &send] {
    const Operation& it = send.job.operation;
    request(send, {Control::Kind::request, it.tag, it.context, it.buffer.size});
  });
}

void Sender::request(Send& send, Control message) {
  message.size = send.size = std::min(message.size, send.size);
  message.after = chains_.last_finished();
  message.id = send.job.id;
  message.is_eager = !send.job.is_synchronous && wiring_.machine().engine.is_eager(message.size);
  send.requested = wiring_.now();
  send.state = State::requested;
  ++wiring_.transmit_usage.transfers;
  wiring_.signal(send.link.peer(), Lane::transfer, message);
}

void Sender::pass_request_on(std::uint64_t id, const Control& request) {
  this->request(sends_.at(id), request);
}

void Sender::on_control(const Control& message) {
  const auto found = sends_.find(message.id);
  if (message.kind == Control::Kind::held) {
    port_.on_held(message.id);
    if (found != sends_.end() && found->second.state == State::requested)
      set_state(found->second, State::held);
    return;
  }
  if (found == sends_.end() || found->second.state == State::issuing)
    SC_REPORT_ERROR("mpesim/message", "a ready or a complete came without a request");

  Send& send = found->second;
  if (message.kind == Control::Kind::ready) {
    on_ready(send);
    return;
  }
  wiring_.queue().after(Cycles{}, [this, &send] {
    send.is_sending = false;
    finish_if_closed(send);
  });
}

void Sender::on_ready(Send& send) {
  set_state(send, State::matched);
  if (send.is_receiving) {
    wiring_.take_ready(send.link.peer(), send.requested,
                       [this, &send] { receiver_.send_ready(&send.link); });
  } else {
    send.link.answer_ready(send.requested, send.size);
  }
}

void Sender::set_state(Send& send, State state) {
  if (send.state == State::held) unheld_ += send.job.operation.buffer.size;
  if (state == State::held) unheld_ -= send.job.operation.buffer.size;
  send.state = state;
}

void Sender::on_received(const Job& job) {
  Send& send = sends_.at(job.id);
  const Operation& message = job.operation;
  unheld_ = unheld_ - send.job.operation.buffer.size + message.buffer.size;
  send.job = job;
  send.is_receiving = false;
  if (send.state == State::issuing) {  // It was eager, and came before the Fwd.
    request(send, {Control::Kind::request, message.tag, message.context, message.buffer.size});
  } else {
    finish_if_closed(send);
  }
}

void Sender::finish_if_closed(Send& send) {
  if (send.is_receiving || send.is_sending) return;
  const Job job = send.job;
  unheld_ -= job.operation.buffer.size;
  send.link.close();
  sends_.erase(job.id);
  owner_.finished(job);
}

bool Sender::is_held(std::uint64_t id) const {
  const auto found = sends_.find(id);
  return found != sends_.end() && found->second.state == State::held;
}

Bytes Sender::remaining() const {
  const auto moving = port_.holder() ? sends_.find(*port_.holder()) : sends_.end();
  return moving != sends_.end() ? unheld_ - moving->second.link.moved() : unheld_;
}

void Sender::list_waits(std::vector<Wait>& waits) const {
  for (const auto& [id, send] : sends_) {
    if (send.state != State::requested && send.state != State::held) continue;
    const NodeId peer = send.link.peer();
    waits.push_back({wiring_.node(), peer, describe(send.job.operation),
                     fmt::format("a ready from node {}", peer.value), send.job.operation.id,
                     send.size});
  }
}

void Sender::reset() {
  sends_.clear();
  unheld_ = Bytes{};
}

}  // namespace mpesim
