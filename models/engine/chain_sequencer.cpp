#include "models/engine/chain_sequencer.h"

#include <fmt/core.h>

namespace mpesim {
namespace {

constexpr std::array head_steps{Step::send_request, Step::recv_ready};
constexpr std::array tail_steps{Step::recv_request, Step::send_ready};

}  // namespace

ChainSequencer::ChainSequencer(Wiring& wiring, Initiator& status, Target& data, OutLink& out,
                               Owner& owner)
    : wiring_(wiring),
      status_(status),
      out_(out),
      owner_(owner),
      in_(wiring, data, Lane::chain, [this] {
        owner_.release_port();
        close_link();
      }) {
  status.on_response([this](Payload& payload) { on_status(payload); });
}

void ChainSequencer::announce(const Operation& operation, std::uint64_t sequence) {
  if (operation.peer != wiring_.node()) return;
  call_status(call_for(StatusCall::Kind::sample, operation, sequence));
}

void ChainSequencer::plan(const LatchedStatus& status) const {
  const StatusCall& call = status.call;
  const Group& group = wiring_.tables().members_of(call.communicator);
  const Snapshot snapshot{group, call.root, call.size, status.remaining, wiring_.machine().status};
  const Planner* algorithm = wiring_.tables().algorithms[call.algorithm];
  Plan plan = algorithm != nullptr ? algorithm->plan(snapshot) : Plan{};
  if (Observer* observer = wiring_.queue().observer()) {
    observer->latched(wiring_.queue().elapsed(), snapshot, plan);
  }
  wiring_.plans().add(call.number, std::move(plan), group.size());
}

void ChainSequencer::begin(const Job& job, std::uint64_t sequence) {
  job_ = job;
  state_ = State::reading;
  call_status(call_for(StatusCall::Kind::read, job.operation, sequence));
}

StatusCall ChainSequencer::call_for(StatusCall::Kind kind, const Operation& operation,
                                    std::uint64_t sequence) const {
  return {.kind = kind,
          .code = operation.code,
          .root = operation.peer,
          .size = operation.buffer.size,
          .algorithm = wiring_.tables().algorithms.number_of(operation.algorithm),
          .communicator = wiring_.tables().communicators.number_of(operation.group),
          .sequence = sequence};
}

void ChainSequencer::call_status(const StatusCall& call) {
  const bool reads = call.kind == StatusCall::Kind::read;
  status_.send(
      wiring_.payloads().carrying(reads ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND, 0, call));
}

void ChainSequencer::on_status(const Payload& payload) {
  const auto call = body_of<StatusCall>(payload);
  if (call.kind == StatusCall::Kind::read) {
    call_ = call;
    wiring_.plans().read(call.number, [this](const Plan& plan) { take_role(plan); });
    state_ = State::waiting_for_port;
    owner_.review_port();
  } else if (call.kind == StatusCall::Kind::arrive) {
    wiring_.transmit_usage.waiting += wiring_.now() - waiting_since_ - wiring_.timing().sync;
    start();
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
  call_.kind = StatusCall::Kind::arrive;
  call_status(call_);
}

void ChainSequencer::start() {
  open_links_ = (previous_ ? 1 : 0) + (next_ ? 1 : 0);
  if (open_links_ == 0) {
    state_ = State::idle;
    owner_.chain_done(has_chain_ ? Opcode::bcast : Opcode::barrier);
    return;
  }
  const Bytes size = job_.operation.buffer.size;
  if (next_) out_.open(*next_, Lane::chain, job_.data, size);
  if (previous_) in_.open({*previous_, size, job_.data, size, next_ ? &out_ : nullptr});
  wiring_.spend(Activity::issue, wiring_.node(), wiring_.timing().issue, [this] { take_steps(); });
}

void ChainSequencer::take_steps() {
  state_ = State::working;
  const Timing& timing = wiring_.timing();
  for (; !steps_left_.empty(); steps_left_ = steps_left_.subspan(1)) {
    switch (steps_left_.front()) {
      case Step::send_request:
        wiring_.signal(*next_, Lane::chain,
                       {Control::Kind::request, 0, call_.number, job_.operation.buffer.size});
        break;
      case Step::send_ready:
        wiring_.signal(*previous_, Lane::chain, {.kind = Control::Kind::ready});
        break;
      case Step::recv_request:
        take_message(std::erase(requests_, call_.number) != 0, Activity::request, *previous_,
                     timing.request);
        return;
      case Step::recv_ready:
        take_message(std::exchange(has_ready_, false), Activity::ready, *next_, timing.ready);
        return;
    }
  }
  if (!previous_) out_.stream();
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
  if (message.kind == Control::Kind::request) requests_.push_back(message.context);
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
  last_finished_ = call_.number;
  state_ = State::idle;
  owner_.chain_done(Opcode::bcast);
}

void ChainSequencer::list_waits(std::vector<Wait>& waits) const {
  const auto add = [&](const char* what, NodeId peer) {
    waits.push_back({wiring_.node(), peer, describe(job_.operation),
                     fmt::format("{} from node {}", what, peer.value)});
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
  requests_.clear();
  has_ready_ = burst_started_ = false;
  last_finished_.reset();
  state_ = State::idle;
}

}  // namespace mpesim
