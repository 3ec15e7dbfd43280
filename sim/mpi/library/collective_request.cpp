#include "sim/mpi/library/collective_request.h"

#include <utility>

#include "sim/common/text.h"

namespace mpesim::mpi {

CollectiveRequest::CollectiveRequest(Process& process, MembershipPointer membership,
                                     const Agreement& agreement, std::optional<Reducer> reducer)
    : process_(process),
      membership_(std::move(membership)),
      meeting_(Meeting::attend(process, *membership_, agreement)),
      reducer_(std::move(reducer)),
      element_{.size = reducer_ ? reducer_->element_size() : Bytes{1}},
      problem_{.width = process.world.machine().width,
               .reduce = process.world.machine().timing.reduce,
               .reduction = {&element_}} {
  process.kind_of_call = Profile::Kind::collective;
  element_.combine = [this](ReduceOp /*op*/, ConstByteSpan terms, ByteSpan into) {
    if (!reducer_->is_users()) return reducer_->combine_packed(terms, into);
    process_.within([&] { reducer_->combine_packed(terms, into); });
  };
}

void CollectiveRequest::use_broadcast(const Buffer& buffer) {
  process_.kind_of_call = Profile::Kind::bcast;
  if (buffer.size() == Bytes{} || membership_->size() == 1) return;
  const GroupCall& call = meeting_->algorithm("bcast", Bytes{1});
  moves_ = true;
  broadcast_bytes_ = EngineBytes(process_, buffer);
  memory_ = broadcast_bytes_.bytes();
  opening_ = call.opening(extent_of(memory_).offset);
  if (membership_->rank == meeting_->agreement.root) return broadcast_bytes_.load(buffer);
  deliver = [this, buffer](ByteSpan /*memory*/, const auto& /*received*/) {
    broadcast_bytes_.store(buffer, buffer.size());
  };
}

ByteSpan CollectiveRequest::use_algorithm(const std::string& collective) {
  if (meeting_->agreement.size == Bytes{}) return {};
  const GroupCall& call = meeting_->algorithm(collective, element_.size);
  moves_ = true;
  // As in an MPI library, a rank waits for no other but those that it exchanges messages with.
  if (collective == "barrier") opening_ = call.opening(Bytes{});
  scratch_ = Scratch(call.memory_of(process_.node));
  return memory_ = scratch_.bytes();
}

ByteSpan CollectiveRequest::use_schedule(Schedule schedule, Bytes memory) {
  for (const Schedule::Entry& entry : schedule.entries()) {
    if (entry.kind == Schedule::Kind::send) check_message_size(entry.extent.size);
    if (entry.kind == Schedule::Kind::receive) expected_.push_back(entry.extent.size);
  }
  meeting_->check_partners(process_, membership_->rank, schedule);
  moves_ = true;
  own_schedule_ = std::move(schedule);
  scratch_ = Scratch(memory);
  return memory_ = scratch_.bytes();
}

void CollectiveRequest::start() {
  if (!moves_) return process_.finish(*this);
  membership_->collectives.push(process_.under_way()[id]);
  if (membership_->collectives.size() == 1) advance();
}

void CollectiveRequest::advance() {
  if (is_done) return;
  if (!std::exchange(has_begun_, true)) {
    if (opening_) {
      opening_->id = id;
      opening_->algorithm = meeting_.get();
      return process_.core().post(*opening_);
    }
    run_schedule();
  }
  runner_->advance(process_.core());
  if (runner_->finished()) end();
}

void CollectiveRequest::run_schedule() {
  const Order& order = own_schedule_ ? membership_->shared->by_rank : meeting_->call->order();
  Schedule schedule =
      own_schedule_ ? std::move(*own_schedule_) : meeting_->call->take_schedule(process_.node);
  for (const Schedule::Entry& entry : schedule.entries()) {
    if (entry.kind == Schedule::Kind::send)
      process_.world.note_sent(process_.node, order.node_at(entry.peer), entry.extent.size);
  }
  runner_.emplace(std::move(schedule),
                  ScheduleRunner::Place{&order, node_memory(), extent_of(memory_).offset, id,
                                        membership_->shared->collective_context(), &problem_});
}

void CollectiveRequest::completed(const Operation& operation) {
  if (operation.code == Opcode::bcast) return end();
  if (operation.code == Opcode::barrier) {
    run_schedule();
  } else {
    runner_->completed(operation);
  }
  process_.advance_soon(process_.under_way()[id]);
  if (operation.code != Opcode::recv || !own_schedule_) return;

  const Bytes room = expected_[received_.size()];
  if (received_.emplace_back(operation.buffer.size) <= room) return;
  process_.fail(
      Outcome::corrupt,
      fmt::format("expects {} from rank {} in {}{}, but is sent {}; their counts disagree",
                  counted(room.value, "byte"), operation.peer.value, site.name,
                  process_.world.executable.line_of(site.address), operation.buffer.size.value));
}

void CollectiveRequest::end() {
  const RequestPointer self = membership_->collectives.pop();
  if (!membership_->collectives.empty()) process_.advance_soon(membership_->collectives.front());
  process_.finish(*this);
}

MPI_Status CollectiveRequest::conclude() {
  if (moves_ && deliver) std::exchange(deliver, nullptr)(memory_, received_);
  return empty_status;
}

Request::Awaited CollectiveRequest::awaited() const {
  const NodeId absentee = meeting_->absentee();
  if (absentee == any_node) return {any_node, "the other ranks' messages"};
  return {absentee, fmt::format("rank {} to call it too", absentee.value)};
}

}  // namespace mpesim::mpi
