#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/core/deadlock.h"
#include "models/core/operation.h"
#include "models/core/pattern.h"

namespace mpesim {

/// A core, as its task sees it. Posting takes no time, and many things may be outstanding.
class Processor {
 public:
  virtual Cycles now() const = 0;
  virtual void post(const Operation& operation) = 0;

  /// A core computes one thing at a time, in the order asked.
  virtual void compute(OperationId id, Cycles length) = 0;

  /// Has the task advanced in that cycle, whatever the core is doing. It does not prolong the run.
  virtual void wake_at(Cycles cycle) = 0;

  /// Posts to the engine of one of the node's NICs, of which `post` uses number 0.
  virtual void post_on(int /*nic*/, const Operation& operation) { post(operation); }

  /// Has the task's `after_posts` called in this cycle, once every core has posted what is ready.
  virtual void call_after_posts() {}

  /// Computes alongside all else. The task sees to it that each CPU does one thing at a time.
  virtual void compute_on(int /*cpu*/, OperationId id, Cycles length) { compute(id, length); }

 protected:
  ~Processor() = default;
};

/// What one core does next.
class Task {
 public:
  virtual ~Task() = default;

  /// Posts all that is ready. Called in cycle 0, and after the completions of each later cycle.
  virtual void advance(Processor& core) = 0;

  /// Of a computation, only the code and the id are set.
  virtual void completed(const Operation& operation) = 0;

  virtual bool finished() const = 0;

  virtual void after_posts() {}

  /// Adds what it is stuck on that no engine has been told of.
  virtual void list_unposted(std::vector<Wait>& /*waits*/) const {}

  /// Rewords one of this node's waits in a deadlock, in terms of what the user wrote.
  virtual void explain(Wait& /*wait*/) const {}
};

/// The work of a whole machine, for one run.
class Workload {
 public:
  virtual ~Workload() = default;

  virtual Bytes memory_of(NodeId node) const = 0;

  /// If its buffers already lie in the host's memory: the bytes that every node has for its own.
  virtual ByteSpan host_memory() const { return {}; }

  /// Whether an eager message that is never received makes the run a deadlock.
  virtual bool must_receive_all() const { return true; }

  /// How many NICs it uses on each node.
  virtual int nics() const { return 1; }

  /// `memory` is cleared, and lasts as long as the run. It is empty if only time passes.
  virtual std::unique_ptr<Task> task_for(NodeId node, ByteSpan memory) = 0;

  /// What is wrong with the bytes that moved, if anything. Asked once every task has finished.
  virtual std::optional<std::string> fault() const = 0;
};

}  // namespace mpesim
