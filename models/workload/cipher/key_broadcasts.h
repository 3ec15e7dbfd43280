#pragma once

#include <deque>
#include <vector>

#include "models/workload/call_queue.h"

namespace mpesim {

/// Successive broadcasts from node 0 to the nodes after it, each into the start of their memory.
class KeyBroadcasts {
 public:
  KeyBroadcasts(const std::string& algorithm, Bytes size, int nodes,
                const Environment& environment);

  /// Call it for each node in turn.
  void join(Processor& core, ByteSpan memory);

  /// Every node posts the Bcast now. `key` is empty if only time passes.
  void send(ConstByteSpan key);

  void completed(NodeId node, const Operation& operation);

  int nodes() const { return group_.size(); }
  std::size_t under_way() const { return rounds_.size(); }
  const std::vector<Cycles>& latencies() const { return latencies_; }
  const std::optional<std::string>& fault() const { return fault_; }

 private:
  struct Listener {
    Processor* core;
    CallQueue queue;
    std::size_t heard = 0;
  };

  struct Round {
    std::unique_ptr<GroupCall> call;
    Cycles posted;
    int listening = 0;
  };

  void advance(Listener& listener);

  Group group_;
  Call call_;
  const Environment& environment_;
  std::vector<Listener> listeners_;
  std::deque<Round> rounds_;
  std::vector<Cycles> latencies_;  // Of the rounds before those.
  std::optional<std::string> fault_;
};

}  // namespace mpesim
