// The requests of point-to-point calls.

#pragma once

#include <cstdint>

#include "sim/mpi/library/process.h"

namespace mpesim::mpi {

/// A buffer's bytes where an engine can reach them at any time: in place, unless they are scattered
/// or among the globals, which move when another rank runs.
class EngineBytes {
 public:
  EngineBytes() = default;
  EngineBytes(const Process& process, const Buffer& buffer, bool must_copy = false);

  /// These do nothing for bytes that are in place.
  void load(const Buffer& from) const;
  void store(const Buffer& to, Bytes size) const;

  ByteSpan bytes() const { return bytes_; }

 private:
  Scratch copy_;
  ByteSpan bytes_;
};

void check_message_size(Bytes size);

/// The other side of a message, as a call gives it.
struct Partner {
  Partner(MembershipPointer communicator, int rank, int tag, bool is_sender);

  bool is_nobody() const { return rank == MPI_PROC_NULL; }
  Operation operation(Opcode code, OperationId id, Extent buffer) const;
  MPI_Status status_of(const Operation& completed) const;
  Request::Awaited awaited_message() const;

  MembershipPointer communicator;
  int rank;
  int tag;
  NodeId node = any_node;
};

class Send final : public Request {
 public:
  /// A `copied` send leaves its buffer free from its start.
  enum class Mode : std::uint8_t { standard, synchronous, buffered, copied };

  Send(Process& process, Buffer buffer, Partner to, Mode mode);

  void start() override;
  void completed(const Operation& /*operation*/) override { process_.finish(*this); }
  Awaited awaited() const override;

  Mode mode() const { return mode_; }

 private:
  void start_buffered();

  Process& process_;
  Buffer buffer_;
  Partner to_;
  Mode mode_;
  EngineBytes bytes_;
};

class Receive final : public Request {
 public:
  Receive(Process& process, Buffer buffer, Partner from);

  /// Takes a message of that size before its buffer is known.
  Receive(Process& process, Bytes size, Partner from);
  void give_buffer(Buffer buffer) { buffer_ = std::move(buffer); }

  void start() override;
  void completed(const Operation& operation) override;
  MPI_Status conclude() override;
  void cancel() override;
  Awaited awaited() const override { return from_.awaited_message(); }

 private:
  Extent place() const;

  Process& process_;
  Buffer buffer_;
  Partner from_;
  EngineBytes bytes_;
  MPI_Status status_ = empty_status;
  int operations_ = 0;  // The receive, and any cancels.
};

class Probe final : public Request {
 public:
  Probe(Process& process, Partner from, bool waits)
      : process_(process), from_(std::move(from)), waits_(waits) {}

  void start() override;
  void completed(const Operation& operation) override;
  MPI_Status conclude() override { return status_; }
  Awaited awaited() const override { return from_.awaited_message(); }

  bool has_found() const { return status_.MPI_SOURCE != MPI_ANY_SOURCE; }

 private:
  Process& process_;
  Partner from_;
  bool waits_;
  MPI_Status status_ = empty_status;
};

}  // namespace mpesim::mpi
