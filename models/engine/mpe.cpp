#include "models/engine/mpe.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "models/protocol/command.h"

namespace mpesim {
namespace {

bool is_collective(const Operation& operation) {
  return operation.code == Opcode::bcast || operation.code == Opcode::barrier;
}

bool uses_memory(const Operation& operation) {
  return operation.code != Opcode::barrier && operation.code != Opcode::outside &&
         operation.buffer.size != Bytes{};
}

/// A number that the tables lack gives an operation that no engine takes.
Operation read_command(const Payload& command, const CollectiveTables& tables) {
  // A core that was written for release 0.1 sends the Operation itself.
  static_assert(sizeof(Operation) != sizeof(OperationDescriptor));
  if (command.get_data_length() == sizeof(Operation)) return body_of<Operation>(command);

  const auto it = body_of<OperationDescriptor>(command);
  const bool is_known =
      tables.algorithms.has(it.algorithm) && tables.communicators.has(it.communicator);
  return is_known ? operation_of(it, tables) : Operation{.code = Opcode::compute};
}

/// Writes back what may differ from the operation that was posted. It lies alike in both forms.
void write_result(Payload& command, const Operation& completed) {
  static_assert(offsetof(Operation, buffer) == offsetof(OperationDescriptor, buffer));
  const auto write = [data = command.get_data_ptr()](std::size_t at, const auto& field) {
    std::memcpy(data + at, &field, sizeof(field));
  };
  write(offsetof(OperationDescriptor, code), completed.code);
  write(offsetof(OperationDescriptor, peer), completed.peer);
  write(offsetof(OperationDescriptor, tag), completed.tag);
  write(offsetof(OperationDescriptor, buffer), completed.buffer);
}

}  // namespace

// The kernel keeps the full name of every socket and of its port twice, so the names are short.
Mpe::Mpe(const sc_core::sc_module_name& name, Context& context, NodeId node)
    : sc_module(name),
      commands("cmd", context.queue),
      memory("ram"),
      control_out("ctl_out", context.queue),
      control_in("ctl_in", context.queue),
      data_out("dat_out", context.queue),
      data_in("dat_in", context.queue),
      status_out("sta_out", context.queue),
      status_in("sta_in", context.queue),
      wiring_(context, node, control_out),
      out_(wiring_, data_out),
      receiver_(wiring_, data_in, *this),
      chain_(wiring_, status_out, data_in, out_, *this) {
  commands.on_request([this](Payload& command) { return on_command(command); });
  control_in.on_request([this](Payload& message) { return on_control(message); });
  status_in.on_request([this](Payload& payload) { return on_status(payload); });
  data_in.on_request([this](Payload& packet) {
    return address_of(packet).lane == Lane::chain ? chain_.on_packet(packet)
                                                  : receiver_.on_packet(packet);
  });
}

void Mpe::reset() {
  for (Target* socket : {&commands, &control_in, &data_in, &status_in}) socket->reset();
  for (Initiator* socket : {&control_out, &data_out, &status_out}) socket->reset();
  wiring_.transmit_usage = wiring_.receive_usage = {};
  out_.close();
  receiver_.reset();
  chain_.reset();
  issue_queue_.clear();
  queued_ = Bytes{};
  head_ = {};
  bcasts_posted_.clear();
}

Reply Mpe::on_command(Payload& command) {
  Job job{read_command(command, wiring_.tables()), &command};
  const Operation& operation = job.operation;
  const bool needs_memory = wiring_.machine().data && uses_memory(operation);
  if (needs_memory) job.data = memory.find(operation.buffer);
  if (!is_valid(operation) || (needs_memory && job.data == nullptr)) {
    command.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    return Reply::completed;
  }

  wiring_.queue().report_posted(node(), operation, &command);
  if (operation.code == Opcode::recv) {
    receiver_.post(job);
    return Reply::accepted;
  }
  std::uint64_t sequence = 0;
  if (is_collective(operation)) {
    sequence = bcasts_posted_[operation.group]++;
    chain_.announce(operation, sequence);
  } else {
    queued_ += operation.buffer.size;
  }
  const bool was_idle = issue_queue_.empty();
  issue_queue_.push({job, sequence});
  if (was_idle) start_head();
  return Reply::accepted;
}

bool Mpe::is_valid(const Operation& operation) const {
  const auto exists = [&](NodeId node) {
    return node.value >= 0 && node.value < wiring_.machine().nodes;
  };
  if (operation.code == Opcode::outside) return true;
  if (operation.code >= Opcode::compute || operation.buffer.size > max_message) return false;
  if (is_collective(operation) && operation.group != nullptr) {
    return exists(operation.group->members().back()) && operation.group->contains(operation.peer) &&
           operation.group->contains(wiring_.node());
  }
  if (operation.code == Opcode::fwd && !exists(operation.next)) return false;
  const bool receives = operation.code == Opcode::recv || operation.code == Opcode::fwd;
  return exists(operation.peer) || (receives && operation.peer == any_node);
}

Reply Mpe::on_control(const Payload& payload) {
  const Address address = address_of(payload);
  const auto message = body_of<Control>(payload);
  wiring_.report(NoteKind::got_request, address.from, message);
  if (address.lane == Lane::chain) {
    chain_.on_control(message);
  } else if (message.kind == Control::Kind::request) {
    chain_.note_request(message);
    receiver_.on_request(address.from, message);
  } else if (message.kind == Control::Kind::ready) {
    on_ready(address.from);
  } else {
    wiring_.queue().after(Cycles{}, [this] { close_link(); });
  }
  return Reply::completed;
}

Reply Mpe::on_status(Payload& payload) const {
  if (payload.is_write()) {
    chain_.plan(LatchedStatus::decode(payload));
  } else {
    auto probe = body_of<StatusProbe>(payload);
    probe.remaining = remaining();
    set_body(payload, probe);
  }
  return Reply::completed;
}

Bytes Mpe::remaining() const {
  Bytes unsent = queued_;
  if (head_.outside_since) {
    unsent -= std::min(issue_queue_.front().job.operation.buffer.size,
                       wiring_.machine().width * (wiring_.now() - *head_.outside_since).value);
  } else if (head_.open_links > 0) {
    unsent -= out_.moved();
  }
  return unsent + receiver_.remaining();
}

void Mpe::start_head() {
  const Operation& operation = head().operation;
  if (is_collective(operation)) {
    chain_.begin(head(), issue_queue_.front().sequence);
  } else if (operation.code == Opcode::outside) {
    receiver_.arbitrate_soon();
  } else if (operation.code == Opcode::fwd) {
    head_.open_links = 2;
    receiver_.post(head());
  } else {
    head_.open_links = 1;
    wiring_.spend(Activity::issue, operation.peer, wiring_.timing().issue, [this] {
      const Operation& send = head().operation;
      request(send.peer, {Control::Kind::request, send.tag, send.context, send.buffer.size});
    });
  }
}

void Mpe::request(NodeId peer, Control message) {
  message.after = chain_.last_finished();
  head_.requested = wiring_.now();
  out_.open(peer, Lane::transfer, head().data, message.size);
  wiring_.signal(peer, Lane::transfer, message);
}

void Mpe::pass_request_on(const Control& message) {
  Control onward = message;
  onward.size = std::min(message.size, head().operation.buffer.size);
  request(head().operation.next, onward);
}

void Mpe::on_ready(NodeId peer) {
  if (!head_.requested) SC_REPORT_ERROR("mpesim/message", "a ready came without a request");
  wiring_.transmit_usage.waiting += wiring_.now() - *head_.requested - wiring_.timing().request;
  head_.requested.reset();
  wiring_.spend(Activity::ready, peer, wiring_.timing().ready, [this] {
    if (head().operation.code == Opcode::fwd) {
      receiver_.send_ready(&out_);
    } else {
      out_.stream();
    }
  });
}

bool Mpe::claims_port() {
  if (chain_.holds_port() || head_.outside_since) return true;
  if (issue_queue_.empty() || head().operation.code != Opcode::outside) return false;

  const Cycles length = wiring_.machine().cycles_to_move(head().operation.buffer.size);
  head_.outside_since = wiring_.now();
  wiring_.transmit_usage.busy += length;
  wiring_.receive_usage.busy += length;
  wiring_.spend(Activity::outside, wiring_.node(), length, [this] {
    receiver_.release_port();
    finish_head();
  });
  return true;
}

void Mpe::received(const Job& job) {
  if (job.operation.code == Opcode::fwd) {
    queued_ = queued_ - head().operation.buffer.size + job.operation.buffer.size;
    head().operation = job.operation;
    close_link();
  } else {
    finish(job);
  }
}

void Mpe::chain_done(Opcode was) {
  head().operation.code = was;
  finish_head();
}

void Mpe::close_link() {
  if (--head_.open_links == 0) finish_head();
}

void Mpe::finish_head() {
  out_.close();
  head_ = {};
  const Job job = issue_queue_.pop().job;
  if (!is_collective(job.operation)) queued_ -= job.operation.buffer.size;
  if (!issue_queue_.empty()) start_head();
  finish(job);
}

void Mpe::finish(const Job& job) {
  wiring_.queue().report_done(node(), job.operation, job.command);
  write_result(*job.command, job.operation);
  commands.respond(*job.command);
}

void Mpe::list_waits(std::vector<Wait>& waits) const {
  if (head_.requested) {
    const Operation& operation = issue_queue_.front().job.operation;
    const NodeId peer = operation.code == Opcode::fwd ? operation.next : operation.peer;
    waits.push_back({wiring_.node(), peer, describe(operation),
                     fmt::format("a ready from node {}", peer.value)});
  }
  chain_.list_waits(waits);
  receiver_.list_waits(waits);
}

}  // namespace mpesim
