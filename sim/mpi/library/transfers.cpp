#include "sim/mpi/library/transfers.h"

#include <utility>

#include "sim/common/text.h"

namespace mpesim::mpi {
namespace {

constexpr MPI_Status status_from_nobody{MPI_PROC_NULL, MPI_ANY_TAG, MPI_SUCCESS, 0, 0};

}  // namespace

void check_message_size(Bytes size) {
  if (size <= max_message) return;
  refuse(MPI_ERR_COUNT, "a message of {} is over the engine's limit of 1 GiB",
         counted(size.value, "byte"));
}

EngineBytes::EngineBytes(const Process& process, const Buffer& buffer, bool must_copy)
    : bytes_(buffer.run()) {
  if (must_copy || bytes_.empty() || process.world.executable.is_global(bytes_.data())) {
    if (buffer.size() != Bytes{}) copy_ = Scratch(buffer.size());
    bytes_ = copy_.bytes();
    return;
  }
  // A wild pointer should crash here, in the call that gave it.
  [[maybe_unused]] const volatile unsigned char first = bytes_.front();
}

void EngineBytes::load(const Buffer& from) const {
  if (!copy_.bytes().empty()) from.pack(bytes_.data());
}

void EngineBytes::store(const Buffer& to, Bytes size) const {
  if (!copy_.bytes().empty()) to.unpack(bytes_.first(size.value));
}

Partner::Partner(MembershipPointer communicator, int rank, int tag, bool is_sender)
    : communicator(std::move(communicator)), rank(rank), tag(tag) {
  if (tag < 0 && !(is_sender && tag == MPI_ANY_TAG))
    refuse(MPI_ERR_TAG, "its tag is {}", tag == MPI_ANY_TAG ? "MPI_ANY_TAG" : "negative");
  if (is_nobody() || (is_sender && rank == MPI_ANY_SOURCE)) return;
  node = this->communicator->node_of(rank, is_sender ? "source" : "destination");
}

Operation Partner::operation(Opcode code, OperationId id, Extent buffer) const {
  return {.code = code,
          .id = id,
          .peer = node,
          .tag = tag == MPI_ANY_TAG ? any_tag : tag,
          .context = communicator->shared->message_context(),
          .buffer = buffer};
}

MPI_Status Partner::status_of(const Operation& completed) const {
  if (completed.peer == any_node) return empty_status;
  return {communicator->shared->members->rank_of(completed.peer), completed.tag, MPI_SUCCESS, 0,
          static_cast<MPI_Count>(completed.buffer.size.value)};
}

Request::Awaited Partner::awaited_message() const {
  return {node, fmt::format("a message from {} with {}",
                            node == any_node ? "any rank" : fmt::format("rank {}", node.value),
                            tag == MPI_ANY_TAG ? "any tag" : fmt::format("tag {}", tag))};
}

Send::Send(Process& process, Buffer buffer, Partner to, Mode mode)
    : process_(process), buffer_(std::move(buffer)), to_(std::move(to)), mode_(mode) {
  check_message_size(buffer_.size());
  if (to_.is_nobody()) return;
  if (const std::size_t room = process.objects.attached.size();
      mode == Mode::buffered && buffer_.size().value > room) {
    refuse(MPI_ERR_BUFFER, "its message has {}, but MPI_Buffer_attach has given room for {}",
           counted(buffer_.size().value, "byte"), room);
  }
  if (mode != Mode::buffered) bytes_ = EngineBytes(process, buffer_, mode == Mode::copied);
}

void Send::start() {
  if (to_.is_nobody()) return process_.finish(*this);
  if (mode_ == Mode::buffered) return start_buffered();
  bytes_.load(buffer_);
  process_.world.note_sent(process_.node, to_.node, buffer_.size());
  ++process_.world.unreceived;
  const Opcode code = mode_ == Mode::synchronous ? Opcode::ssend : Opcode::send;
  process_.core().post(to_.operation(code, id, extent_of(bytes_.bytes())));
}

void Send::start_buffered() {
  const auto copy = std::make_shared<Send>(process_, buffer_, to_, Mode::copied);
  copy->is_freed = true;
  process_.start(copy);
  process_.finish(*this);
}

Request::Awaited Send::awaited() const {
  return {to_.node,
          fmt::format("rank {} to receive {} with tag {}", to_.node.value,
                      counted(buffer_.size().value, "byte"), to_.tag),
          mode_ != Mode::synchronous};
}

// Room that no message could fill is of no account.
Receive::Receive(Process& process, Buffer buffer, Partner from)
    : process_(process), buffer_(std::move(buffer)), from_(std::move(from)) {
  if (buffer_.size() > max_message) buffer_.count = max_message.value / buffer_.type->size;
  if (!from_.is_nobody()) bytes_ = EngineBytes(process, buffer_);
}

Receive::Receive(Process& process, Bytes size, Partner from)
    : process_(process),
      buffer_{nullptr, static_cast<MPI_Aint>(size.value), *predefined_type(MPI_BYTE)},
      from_(std::move(from)),
      bytes_(process, buffer_, true) {}

/// A cancel names a receive by its address, so one without bytes needs an address too.
Extent Receive::place() const {
  if (!bytes_.bytes().empty()) return extent_of(bytes_.bytes());
  return extent_of({reinterpret_cast<const unsigned char*>(this), 0});
}

void Receive::start() {
  status_ = status_from_nobody;
  if (from_.is_nobody()) return process_.finish(*this);
  operations_ = 1;
  process_.core().post(from_.operation(Opcode::recv, id, place()));
}

void Receive::cancel() {
  ++operations_;
  process_.core().post(from_.operation(Opcode::cancel, id, place()));
}

void Receive::completed(const Operation& operation) {
  if (operation.code == Opcode::recv) {
    status_ = from_.status_of(operation);
    status_.mpesim_cancelled = operation.peer == any_node ? 1 : 0;
    process_.world.unreceived -= 1 - status_.mpesim_cancelled;
  }
  if (--operations_ == 0) process_.finish(*this);
}

MPI_Status Receive::conclude() {
  const Bytes size(status_.mpesim_bytes);
  bytes_.store(buffer_, std::min({size, buffer_.size(), Bytes{bytes_.bytes().size()}}));
  if (size <= buffer_.size()) return status_;
  const std::string own = site == process_.site()
                              ? "its buffer"
                              : fmt::format("the buffer of its {}{}", site.name,
                                            process_.world.executable.line_of(site.address));
  refuse(MPI_ERR_TRUNCATE,
         "rank {} sent {} with tag {}, but {} holds {}, so the message is truncated",
         from_.communicator->node_of(status_.MPI_SOURCE, "source").value,
         counted(size.value, "byte"), status_.MPI_TAG, own, buffer_.size().value);
}

void Probe::start() {
  status_ = status_from_nobody;
  if (from_.is_nobody()) return process_.finish(*this);
  process_.core().post(from_.operation(waits_ ? Opcode::probe : Opcode::iprobe, id, {}));
}

void Probe::completed(const Operation& operation) {
  status_ = from_.status_of(operation);
  process_.finish(*this);
}

}  // namespace mpesim::mpi
