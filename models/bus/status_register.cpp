#include "models/bus/status_register.h"

#include <fmt/core.h>

#include <algorithm>

namespace mpesim {
namespace {

std::string describe_call(const StatusCall& call) {
  return describe({.code = call.code, .peer = call.root, .buffer = {Bytes{}, call.size}});
}

}  // namespace

StatusRegister::StatusRegister(const sc_core::sc_module_name& name, Context& context, int nodes)
    : sc_module(name), engines("engines", context.queue, nodes), context_(context) {
  for (NodeId node; node.value < nodes; ++node.value) {
    engines.from(node).on_request([this, node](Payload& it) { return on_call(node, it); });
    engines.to(node).on_response([this, node](Payload& it) {
      if (it.is_read()) {
        on_probed(node, it);
      } else {
        on_given_out();
      }
    });
  }
}

void StatusRegister::reset() {
  engines.reset(context_.machine.nodes);
  numbers_.clear();
  latches_.clear();
  next_number_ = 0;
  to_give_out_.clear();
}

Reply StatusRegister::on_call(NodeId node, Payload& payload) {
  const auto call = body_of<StatusCall>(payload);
  if (!context_.tables.communicators.has(call.communicator)) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    return Reply::completed;
  }
  if (call.kind == StatusCall::Kind::poll) {
    answer_poll(payload);
    return Reply::completed;
  }
  Latch& latch = latch_for(node, call);
  if (call.root != latch.call.root || call.size != latch.call.size ||
      call.algorithm != latch.call.algorithm) {
    if (call.kind == StatusCall::Kind::read) latch.dissenters.push_back({node, &payload});
    return Reply::accepted;
  }
  switch (call.kind) {
    case StatusCall::Kind::sample:
      context_.queue.in_stage(Stage::sample, [this, &latch] { sample(latch); });
      return Reply::completed;
    case StatusCall::Kind::read:
      if (latch.given_out) {
        answer_read(latch, payload);
        return Reply::completed;
      }
      latch.readers.push_back({node, &payload});
      break;
    default: arrive(latch, {node, &payload}, call.waits_at_barrier != 0);
  }
  return Reply::accepted;
}

StatusRegister::Latch& StatusRegister::latch_for(NodeId node, const StatusCall& call) {
  const auto [number, is_new] =
      numbers_.try_emplace({call.communicator, call.sequence}, next_number_);
  Latch& latch = latches_[number->second];
  if (is_new) {
    latch.first = node;
    latch.call = call;
    latch.call.number = next_number_++;
    latch.group = &context_.tables.members_of(call.communicator);
  }
  return latch;
}

void StatusRegister::sample(Latch& latch) {
  latch.remaining.resize(latch.group->size());
  for (const NodeId node : latch.group->members()) {
    engines.to(node).send(context_.payloads.carrying(tlm::TLM_READ_COMMAND, 0,
                                                     StatusProbe{Bytes{}, latch.call.number}));
  }
}

void StatusRegister::on_probed(NodeId node, const Payload& payload) {
  const auto probe = body_of<StatusProbe>(payload);
  Latch& latch = latches_.at(probe.number);
  latch.remaining[latch.group->index_of(node)] = probe.remaining;
  if (++latch.probed < latch.group->size()) return;

  latch.cause = context_.queue.cause();
  to_give_out_.push(&latch);
  if (to_give_out_.size() == 1) give_out(latch);
}

// The engines share what they work out from the status, so it is enough that the root's has it.
void StatusRegister::give_out(const Latch& latch) {
  outgoing_ = LatchedStatus{latch.call, latch.remaining}.encode();
  engines.to(latch.call.root)
      .send(context_.payloads.burst(0, outgoing_.data(), Bytes{outgoing_.size()}));
}

void StatusRegister::on_given_out() {
  Latch& latch = *to_give_out_.pop();
  latch.given_out = true;
  context_.queue.resume(latch.cause);
  for (const Caller& reader : std::exchange(latch.readers, {})) {
    answer_read(latch, *reader.payload);
    engines.from(reader.node).respond(*reader.payload);
  }
  if (!to_give_out_.empty()) give_out(*to_give_out_.front());
}

void StatusRegister::answer_read(const Latch& latch, Payload& payload) {
  auto call = body_of<StatusCall>(payload);
  call.number = latch.call.number;
  set_body(payload, call);
}

// A latch is dropped when its last member arrives.
void StatusRegister::answer_poll(Payload& payload) const {
  auto call = body_of<StatusCall>(payload);
  if (const auto number = numbers_.find({call.communicator, call.sequence});
      number != numbers_.end()) {
    const Latch& latch = latches_.at(number->second);
    call.missing = latch.group->size() - latch.arrived;
  }
  set_body(payload, call);
}

void StatusRegister::arrive(Latch& latch, const Caller& caller, bool waits_at_barrier) {
  if (waits_at_barrier) {
    latch.at_barrier.push_back(caller);
  } else {
    release(caller);
  }
  if (++latch.arrived < latch.group->size()) return;

  for (const Caller& waiting : latch.at_barrier) release(waiting);
  latches_.erase(numbers_.extract({latch.call.communicator, latch.call.sequence}).mapped());
}

void StatusRegister::release(const Caller& caller) {
  context_.queue.spend({Activity::sync, caller.node, caller.node, context_.machine.timing.sync},
                       [this, caller] { engines.from(caller.node).respond(*caller.payload); });
}

void StatusRegister::list_waits(std::vector<Wait>& waits) const {
  for (const auto& [number, latch] : latches_) {
    const std::string operation = describe_call(latch.call);
    for (const Caller& reader : latch.readers) {
      waits.push_back({reader.node, latch.call.root, operation,
                       fmt::format("node {} to post it", latch.call.root.value), reader.id()});
    }
    for (const Caller& caller : latch.dissenters) {
      waits.push_back({caller.node, latch.first,
                       describe_call(body_of<StatusCall>(*caller.payload)),
                       fmt::format("node {} to use the same root, size and algorithm in its {}",
                                   latch.first.value, operation),
                       caller.id()});
    }
    if (latch.at_barrier.empty()) continue;

    std::vector<bool> present(latch.group->size());
    for (const Caller& caller : latch.at_barrier) {
      present[latch.group->index_of(caller.node)] = true;
    }
    const NodeId missing =
        latch.group->members()[std::find(present.begin(), present.end(), false) - present.begin()];
    for (const Caller& caller : latch.at_barrier) {
      waits.push_back({caller.node, missing, operation,
                       fmt::format("node {} to reach the barrier", missing.value), caller.id()});
    }
  }
}

}  // namespace mpesim
