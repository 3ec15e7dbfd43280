#include "models/engine/receiver.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/bus/arbiters.h"

namespace mpesim {

Receiver::Receiver(Wiring& wiring, Target& socket, Owner& owner)
    : wiring_(wiring),
      owner_(owner),
      link_(wiring, socket, Lane::transfer, [this] { on_closed(); }) {}

void Receiver::post(const Job& job) {
  const Cycles issue = wiring_.timing().issue;
  mailbox_.add_receive(job, wiring_.now() + issue);
  wiring_.spend(Activity::issue, job.operation.peer, issue, [this] {
    if (mailbox_.may_match()) arbitrate_soon();
  });
}

void Receiver::on_request(NodeId sender, const Control& request) {
  mailbox_.add_request(sender, {request, wiring_.now()});
  if (mailbox_.may_match()) arbitrate_soon();
}

void Receiver::arbitrate_soon() {
  if (current_ || std::exchange(arbitration_due_, true)) return;
  wiring_.queue().in_stage(Stage::grant, [this] { arbitrate(); });
}

void Receiver::arbitrate() {
  arbitration_due_ = false;
  if (owner_.claims_port()) return;
  current_ = mailbox_.take(*arbiter_, wiring_.now());
  if (!current_) {
    owner_.port_idle();
    return;
  }
  wiring_.report(NoteKind::grant, current_->sender);
  wiring_.receive_usage.waiting += wiring_.now() - std::max(current_->receive.armed, free_since_);
  wiring_.spend(Activity::request, current_->sender, wiring_.timing().request, [this] {
    if (current_->receive.job.operation.code == Opcode::fwd) {
      owner_.pass_request_on(current_->request.message);
    } else {
      send_ready(nullptr);
    }
  });
}

void Receiver::send_ready(OutLink* onward) {
  const Job& job = current_->receive.job;
  link_.open({current_->sender, current_->request.message.size, job.data, job.operation.buffer.size,
              onward});
  wiring_.signal(current_->sender, Lane::transfer, {.kind = Control::Kind::ready});
}

void Receiver::on_closed() {
  Job job = current_->receive.job;
  job.operation.peer = current_->sender;
  job.operation.tag = current_->request.message.tag;
  job.operation.buffer.size = current_->request.message.size;
  current_.reset();
  release_port();
  owner_.received(job);
}

void Receiver::release_port() {
  free_since_ = wiring_.now();
  arbitrate_soon();
}

Bytes Receiver::remaining() const {
  const Bytes current = !current_         ? Bytes{}
                        : link_.flowing() ? link_.unmoved()
                                          : current_->request.message.size;
  return current + mailbox_.expected();
}

void Receiver::list_waits(std::vector<Wait>& waits) const {
  for (const Operation& operation : mailbox_.posted()) {
    waits.push_back({wiring_.node(), operation.peer, describe(operation),
                     operation.peer == any_node
                         ? "a request"
                         : fmt::format("a request from node {}", operation.peer.value)});
  }
}

void Receiver::reset() {
  link_.reset();
  mailbox_.clear();
  arbiter_ = make_arbiter(wiring_.machine(), {Guarded::receive_port, wiring_.node()});
  current_.reset();
  free_since_ = Cycles{};
  arbitration_due_ = false;
}

}  // namespace mpesim
