#include "models/engine/chain_sequencer.h"

#include <fmt/core.h>

namespace mpesim {
namespace {

constexpr std::array head_steps{Step::send_request, Step::recv_ready};
constexpr std::array tail_steps{Step::recv_request, Step::send_ready};

}  // namespace

StatusCall ChainSequencer::Shared::call_for(const Job& job) const {
  const Operation& operation = job.operation;
  return {.code = operation.code,
          .root = operation.peer,
          .size = operation.buffer.size,
          .algorithm = wiring.tables().algorithms.number_of(operation.algorithm),
          .communicator = wiring.tables().communicators.number_of(operation.group),
          .sequence = job.sequence,
          .id = operation.id};
}

void ChainSequencer::Shared::call_status(StatusCall call, StatusCall::Kind kind) const {
  call.kind = kind;
  const bool reads = kind == StatusCall::Kind::read || kind == StatusCall::Kind::poll;
  status.send(
      wiring.payloads().carrying(reads ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND, 0, call));
}

ChainSequencer::ChainSequencer(Shared& shared)
    : shared_(shared),
      wiring_(shared.wiring),
      in_(wiring_, shared.data, Lane::chain,
          [this] {
            shared_.owner.release_port();
            close_link();
          }),
      out_(wiring_, shared.port) {}

void ChainSequencer::begin(const Job& job) {
  job_ = job;
  call_ = shared_.call_for(job);
  state_ = State::reading;
  has_polled_ = false;
  shared_.call_status(call_, StatusCall::Kind::read);
}

/// Members only ever arrive, so one answer is enough.
void ChainSequencer::poll() {
  if (!std::exchange(has_polled_, true)) shared_.call_status(call_, StatusCall::Kind::poll);
}

void ChainSequencer::on_status(const StatusCall& call) {
  if (call.kind == StatusCall::Kind::read) {
    call_.number = call.number;
    wiring_.plans().read(call.number, [this](const Plan& plan) { take_role(plan); });
    state_ = State::waiting_for_port;
    shared_.owner.review_port();
  } else if (call.kind == StatusCall::Kind::arrive) {
    wiring_.transmit_usage.waiting += wiring_.now() - waiting_since_ - wiring_.timing().sync;
    start();
  } else if (call.missing > 0) {
    shared_.owner.members_missing(job_);
  }
}

void ChainSequencer::take_role(const Plan& plan) {
  call_.waits_at_barrier = plan.barrier ? 1 : 0;
  previous_ = next_ = std::nullopt;
  has_chain_ = plan.chain.size() > 0;
  if (!has_chain_) return;
  const int rank = plan.chain.rank_of(wiring_.node()).value;
  if (rank > 0) previous_ = plan.chain.node_at(Rank{rank - 1});
  if (rank + 1 < plan.chain.size()) next_ = plan.chain.node_at(Rank{rank + 1});

  body_ = plan.body;
  steps_left_ = body_;
  if (!previous_) steps_left_ = head_steps;
  if (!next_) steps_left_ = tail_steps;
}

void ChainSequencer::port_idle() {
  if (state_ != State::waiting_for_port) return;
  state_ = State::starting;
  waiting_since_ = wiring_.now();
  shared_.call_status(call_, StatusCall::Kind::arrive);
}

void ChainSequencer::start() {
  open_links_ = (previous_ ? 1 : 0) + (next_ ? 1 : 0);
  if (open_links_ == 0) {
    finish(has_chain_ ? Opcode::bcast : Opcode::barrier);
    return;
  }
  const Bytes size = job_.operation.buffer.size;
  if (next_) {
    out_.open(job_, *next_, call_.number);
    ++wiring_.transmit_usage.transfers;
  }
  if (previous_)
    in_.open({*previous_, size, job_.data, size, next_ ? &out_ : nullptr, call_.number, job_.id});
  wiring_.spend(Activity::issue, wiring_.node(), wiring_.timing().issue, [this] { take_steps(); });
}

void ChainSequencer::take_steps() {
  state_ = State::working;
  const Timing& timing = wiring_.timing();
  for (; !steps_left_.empty(); steps_left_ = steps_left_.subspan(1)) {
    switch (steps_left_.front()) {
      case Step::send_request:
        wiring_.signal(
            *next_, Lane::chain,
            {.context = call_.number, .size = job_.operation.buffer.size, .id = job_.id});
        break;
      case Step::send_ready:
        wiring_.signal(*previous_, Lane::chain,
                       {.kind = Control::Kind::ready, .context = call_.number, .id = job_.id});
        break;
      case Step::recv_request:
        take_message(std::erase(shared_.requests, call_.number) != 0, Activity::request, *previous_,
                     timing.request);
        return;
      case Step::recv_ready:
        take_message(std::exchange(has_ready_, false), Activity::ready, *next_, timing.ready);
        return;
    }
  }
  if (!previous_) out_.stream(job_.operation.buffer.size);
}

void ChainSequencer::take_message(bool arrived, Activity activity, NodeId peer, Cycles length) {
  if (arrived) {
    steps_left_ = steps_left_.subspan(1);
    wiring_.spend(activity, peer, length, [this] { take_steps(); });
  } else {
    state_ = State::blocked;
    waiting_since_ = wiring_.now();
  }
}

void ChainSequencer::on_control(const Control& message) {
  if (message.kind == Control::Kind::complete) {
    wiring_.queue().after(Cycles{}, [this] { close_link(); });
    return;
  }
  if (message.kind == Control::Kind::ready) has_ready_ = true;
  if (state_ != State::blocked) return;

  // A blocked node is at a recv step, so this sends nothing: it spends time, or blocks again.
  const bool wants_ready = steps_left_.front() == Step::recv_ready;
  (wants_ready ? wiring_.transmit_usage : wiring_.receive_usage).waiting +=
      wiring_.now() - waiting_since_;
  take_steps();
}

void ChainSequencer::note_request(const Control& request) {
  if (in_.is_open() && request.after == call_.number) burst_started_ = true;
}

void ChainSequencer::close_link() {
  if (--open_links_ > 0) return;
  burst_started_ = false;
  shared_.last_finished = call_.number;
  if (next_) out_.close();
  finish(Opcode::bcast);
}

void ChainSequencer::finish(Opcode code) {
  Job done = job_;  // The owner may begin another here.
  done.operation.code = code;
  state_ = State::idle;
  shared_.owner.finished(done);
}

void ChainSequencer::list_waits(std::vector<Wait>& waits) const {
  const auto add = [&](const char* what, NodeId peer) {
    waits.push_back({wiring_.node(), peer, describe(job_.operation),
                     fmt::format("{} from node {}", what, peer.value), job_.operation.id});
  };
  if (state_ == State::blocked && steps_left_.front() == Step::recv_ready) {
    add("a ready", *next_);
  } else if (state_ == State::blocked) {
    add("a request", *previous_);
  } else if (state_ == State::working && in_.is_open()) {
    add("data", *previous_);
  } else if (state_ == State::working) {
    add("a complete", *next_);
  }
}

void ChainSequencer::reset() {
  in_.reset();
  has_ready_ = burst_started_ = false;
  state_ = State::idle;
}

}  // namespace mpesim
