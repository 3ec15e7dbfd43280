#include "models/engine/receiver.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/bus/arbiters.h"

namespace mpesim {

Receiver::Receiver(Wiring& wiring, Target& socket, Owner& owner)
    : wiring_(wiring),
      owner_(owner),
      link_(wiring, socket, Lane::transfer, [this] { on_closed(); }),
      holds_(wiring, mailbox_),
      inquiries_(wiring, mailbox_, owner) {}

void Receiver::post(const Job& job) {
  const Cycles issue = wiring_.timing().issue;
  mailbox_.add_receive(job, wiring_.now() + issue);
  wiring_.spend(Activity::issue, job.operation.peer, issue,
                [this, wanted = Mailbox::envelope_of(job.operation)] {
                  mailbox_.on_armed(wanted);
                  if (mailbox_.may_match()) arbitrate_soon();
                });
}

void Receiver::on_control(NodeId sender, const Control& message) {
  if (message.kind == Control::Kind::request) {
    on_request(sender, message);
  } else if (message.kind == Control::Kind::renew && declined_.contains(sender)) {
    on_renew(sender);
  } else if (message.kind == Control::Kind::decline && current_ && current_->sender == sender) {
    on_decline();
  } else {
    SC_REPORT_ERROR("mpesim/message", "a decline or a renew came out of turn");
  }
}

void Receiver::on_request(NodeId sender, const Control& request) {
  if (request.is_eager) {
    waiting_.emplace(RequestKey{sender, request.id}, Transfer{sender, {request, wiring_.now()}});
    arbitrate_soon();
    return;
  }
  mailbox_.add_request(sender, {request, wiring_.now()});
  holds_.on_request(sender, request);
  inquiries_.review_soon();
  if (mailbox_.may_match()) arbitrate_soon();
}

void Receiver::on_decline() {
  link_.cancel();
  declined_.emplace(current_->sender, *current_);
  current_.reset();
  arriving_.reset();
  release_port();
}

void Receiver::on_renew(NodeId sender) {
  const Transfer transfer = declined_.extract(sender).mapped();
  waiting_.emplace(transfer.key(), transfer);
  arbitrate_soon();
  wiring_.queue().in_stage(Stage::hold, [this, sender, id = transfer.request.message.id] {
    if (waiting_.contains({sender, id}))
      wiring_.signal(sender, Lane::transfer, {.kind = Control::Kind::held, .id = id});
  });
}

void Receiver::arbitrate_soon() {
  if ((current_ && unexpected_.empty()) || std::exchange(arbitration_due_, true)) return;
  wiring_.queue().in_stage(Stage::grant, [this] { arbitrate(); });
}

void Receiver::arbitrate() {
  arbitration_due_ = false;
  match_without_port();
  if (current_ || owner_.claims_port()) return;
  const bool may_grant = mailbox_.may_match() || !waiting_.empty();
  if (const auto winner = may_grant ? arbiter_->choose(*this) : std::nullopt) {
    grant(winner->node);
  } else {
    owner_.port_idle();
  }
}

std::optional<Contender> Receiver::first_from(NodeId node) const {
  while (true) {
    std::optional<Contender> first = mailbox_.first_matched(node, wiring_.now());
    if (const auto it = waiting_.lower_bound({node, 0});
        it != waiting_.end() && (!first || it->second.sender <= first->node)) {
      first = {it->second.sender, it->second.request.since};
    }
    if (!first || !declined_.contains(first->node)) return first;
    node = NodeId{first->node.value + 1};
  }
}

void Receiver::grant(NodeId sender) {
  const auto waiting = waiting_.lower_bound({sender, 0});
  const bool was_waiting = waiting != waiting_.end() && waiting->second.sender == sender;
  current_ = was_waiting ? waiting_.extract(waiting).mapped() : take_match(sender);
  if (!std::exchange(current_->had_port, true) && !current_->receive) {
    // An eager message takes its place among the requests when it begins to arrive.
    mailbox_.add_request(sender, {current_->request.message, current_->request.since, true});
    unexpected_.insert(sender);
    inquiries_.review_soon();
    match_without_port();
  }

  wiring_.report(NoteKind::grant, sender);
  if (current_->receive)
    wiring_.receive_usage.waiting +=
        wiring_.now() - std::max(current_->receive->armed, free_since_);
  wiring_.spend(Activity::request, sender, wiring_.timing().request, [this] {
    const std::optional<Mailbox::Receive>& receive = current_->receive;
    if (receive && receive->job.operation.code == Opcode::fwd && current_->onward == nullptr) {
      owner_.pass_request_on(receive->job, current_->request.message);
    } else {
      send_ready(current_->onward);
    }
  });
}

Receiver::Transfer Receiver::take_match(NodeId sender) {
  const Mailbox::Match match = mailbox_.take(sender, wiring_.now());
  holds_.on_taken(match);
  inquiries_.review_soon();
  return {sender, match.request, match.receive};
}

/// The senders with an eager message that an armed receive matches.
struct Receiver::EagerMatches final : Contenders {
  explicit EagerMatches(const Receiver& receiver) : receiver(receiver) {}

  std::optional<Contender> first_from(NodeId node) const override {
    const auto& senders = receiver.unexpected_;
    const Cycles now = receiver.wiring_.now();
    for (auto sender = senders.lower_bound(node); sender != senders.end();) {
      const std::optional<Contender> next = receiver.mailbox_.first_matched(*sender, now);
      if (!next) break;
      if (senders.contains(next->node) && receiver.mailbox_.has_eager_match(next->node, now))
        return next;
      sender = senders.upper_bound(next->node);
    }
    return std::nullopt;
  }

  const Receiver& receiver;
};

/// A receive whose message is in the buffer needs no port. MPI's order holds only if the requests
/// that its sender made before that message are matched too.
void Receiver::match_without_port() {
  while (!unexpected_.empty()) {
    if (!buffer_arbiter_) buffer_arbiter_ = make_own_arbiter();
    const std::optional<Contender> next = buffer_arbiter_->choose(EagerMatches(*this));
    if (!next) return;

    const Transfer matched = take_match(next->node);
    if (!matched.request.message.is_eager) {
      waiting_.emplace(matched.key(), matched);
      continue;
    }
    unexpected_.erase(unexpected_.find(matched.sender));
    if (buffer_.contains(matched.key())) {
      deliver(matched);
    } else if (current_ && current_->key() == matched.key()) {
      current_->receive = matched.receive;
    } else if (const auto renewed = waiting_.find(matched.key()); renewed != waiting_.end()) {
      renewed->second.receive = matched.receive;
    } else {
      declined_.at(matched.sender).receive = matched.receive;
    }
  }
}

void Receiver::send_ready(OutLink* onward) {
  const Control& request = current_->request.message;
  current_->onward = onward;
  InLink::Burst burst{
      .peer = current_->sender, .size = request.size, .onward = onward, .id = request.id};
  if (current_->receive) {
    burst.data = current_->receive->job.data;
    burst.room = current_->receive->job.operation.buffer.size;
  } else {
    burst.data = arriving_.emplace(wiring_.machine().data ? request.size.value : 0).data();
    burst.room = request.size;
  }
  link_.open(burst);
  wiring_.signal(current_->sender, Lane::transfer,
                 {.kind = Control::Kind::ready, .id = request.id});
}

void Receiver::on_closed() {
  const Transfer transfer = *current_;
  current_.reset();
  if (arriving_) buffer_.add(transfer.key(), transfer.request.message.size, std::move(*arriving_));
  arriving_.reset();
  release_port();
  if (transfer.receive) deliver(transfer);
}

void Receiver::deliver(const Transfer& transfer) {
  Job job = transfer.receive->job;
  if (buffer_.contains(transfer.key()))
    buffer_.take(transfer.key(), job.data, job.operation.buffer.size);
  job.operation.peer = transfer.sender;
  job.operation.tag = transfer.request.message.tag;
  job.operation.buffer.size = transfer.request.message.size;
  owner_.received(job);
}

void Receiver::release_port() {
  free_since_ = wiring_.now();
  arbitrate_soon();
}

Bytes Receiver::remaining() const {
  Bytes total = !current_         ? Bytes{}
                : link_.flowing() ? link_.unmoved()
                                  : current_->request.message.size;
  for (const auto& [key, transfer] : waiting_) total += transfer.request.message.size;
  for (const auto& [sender, transfer] : declined_) total += transfer.request.message.size;
  return total + mailbox_.expected();
}

void Receiver::list_waits(std::vector<Wait>& waits) const {
  const NodeId node = wiring_.node();
  inquiries_.list_waits(waits);
  for (const Operation& operation : mailbox_.posted()) {
    waits.push_back({node, operation.peer, describe(operation),
                     operation.peer == any_node
                         ? "a request"
                         : fmt::format("a request from node {}", operation.peer.value),
                     operation.id});
  }
  for (const auto& [key, request] : mailbox_.requests()) {
    if (!buffer_.contains(key)) continue;
    const Operation send{
        .peer = node, .tag = request.message.tag, .buffer = {Bytes{}, request.message.size}};
    waits.push_back({key.first, any_node, "eager " + describe(send),
                     fmt::format("node {} to take it out of its buffer", node.value)});
  }
}

std::unique_ptr<Arbiter> Receiver::make_own_arbiter() const {
  return make_arbiter(wiring_.machine(), {Guarded::receive_port, wiring_.node()});
}

void Receiver::reset() {
  link_.reset();
  mailbox_.clear();
  holds_.reset();
  inquiries_.reset();
  buffer_.clear();
  arbiter_ = make_own_arbiter();
  current_.reset();
  arriving_.reset();
  waiting_.clear();
  declined_.clear();
  unexpected_.clear();
  buffer_arbiter_.reset();
  free_since_ = Cycles{};
  arbitration_due_ = false;
}

}  // namespace mpesim
