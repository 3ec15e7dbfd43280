#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "models/workload/call.h"

namespace mpesim {

/// The name under which a non-blocking operation can be waited for. Many may share one.
using RequestId = std::uint32_t;
using RequestList = std::vector<RequestId>;

inline constexpr RequestId unnamed_request = 0;
/// A sendrecv is a send and a recv that do not block, and then a wait for this.
inline constexpr RequestId sendrecv_request = 1;
inline constexpr RequestId first_named_request = 2;

struct Instruction {
  /// A `wait` is for everything; `wait_for` and `wait_any` are for all or one of a list of
  /// requests.
  enum class Kind : std::uint8_t {
    send,
    recv,
    fwd,
    compute,
    call,
    wait,
    repeat,
    wait_for,
    wait_any
  };

  Kind kind = Kind::wait;
  bool blocking = true;
  std::uint8_t cpu = 0;  ///< As in GOAL: computations on different CPUs of a node overlap,
  std::uint8_t nic = 0;  ///< and so do sends on different NICs.
  int tag = 0;
  NodeId peer;  ///< Whom a send is to, or a recv or fwd is from.
  NodeId next;  ///< Whom a fwd is to.
  Bytes size;
  std::optional<Bytes> offset;  ///< Without one, the message has a buffer to itself.
  std::uint64_t count = 0;      ///< The cycles of a compute, or the times of a repeat.
  std::uint32_t index = 0;      ///< Which call or list of requests; or where a repeat ends.
  int line = 0;                 ///< In the user's file.
  RequestId request = unnamed_request;

  bool is_wait() const {
    return kind == Kind::wait || kind == Kind::wait_for || kind == Kind::wait_any;
  }
};

/// Instruction `then` waits for `first` to be done, or only for it to start.
struct Dependency {
  std::uint32_t first = 0;
  std::uint32_t then = 0;
  bool on_start = false;

  // NOLINTNEXTLINE(readability-implicit-bool-conversion): the compiler wrote that conversion.
  auto operator<=>(const Dependency&) const = default;
};

/// What a script that is written once for all ranks means on each. Nothing is kept for a rank.
class RankValues {
 public:
  virtual ~RankValues() = default;
  virtual void fill_in(Instruction& instruction, std::uint32_t place, NodeId rank) const = 0;
  virtual void fill_in(Call& call, std::uint32_t index, NodeId rank) const = 0;
};

/// What one core does.
struct Script {
  std::vector<Instruction> instructions;
  std::vector<Call> calls;

  /// Sorted. If it is set, this orders the instructions; if not, they run one after another.
  std::optional<std::vector<Dependency>> dependencies;

  /// If it is set, the instructions and calls above lack the values that depend on the rank.
  std::shared_ptr<const RankValues> by_rank;

  /// What the waits list. An empty list stands for every request.
  std::vector<RequestList> request_lists;

  /// Of a `wait_for` or a `wait_any`.
  const RequestList& awaited_by(const Instruction& wait) const { return request_lists[wait.index]; }
  /// Whether a wait of any kind is for this request, perhaps among others.
  bool covers(const Instruction& wait, RequestId request) const;

  Instruction instruction_on(NodeId rank, std::uint32_t place) const {
    return by_rank ? filled_in(rank, place) : instructions[place];
  }
  /// With every value filled in. Instructions keep their places, and those that never run are
  /// waits.
  Script written_out(NodeId rank) const;

  /// How often `repeat`, which is at `place`, need run: once is enough for a body that neither
  /// takes time nor posts, and a cycle limit could not end more.
  std::uint64_t useful_times(NodeId rank, std::uint32_t place, const Instruction& repeat) const;

  Instruction filled_in(NodeId rank, std::uint32_t place) const;
};

using SharedScript = std::shared_ptr<const Script>;

struct Program {
  std::map<NodeId, SharedScript> listed;
  SharedScript rest = std::make_shared<Script>();

  const Script& script_of(NodeId node) const {
    const auto own = listed.find(node);
    return own != listed.end() ? *own->second : *rest;
  }

  /// Every node makes this one call.
  static Program of(const Call& call) {
    return {{}, std::make_shared<Script>(Script{{{.kind = Instruction::Kind::call}}, {call}, {}})};
  }
};

}  // namespace mpesim
