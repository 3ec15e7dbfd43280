// The two sides of a distributed job's messages. Each holds one core, and knows only that node's
// memory. A thread's number is the tag of its chunk and of its result.
#pragma once

#include "models/workload/workload.h"

namespace mpesim {

/// The node that has the text, and gathers the results.
inline constexpr NodeId cipher_root{0};

/// The root's side. `part` is a chunk's place in the text, and `lead` the bytes that go before it.
class RootEndpoint {
 public:
  RootEndpoint(Processor& core, Bytes text_at, Bytes results_at, Bytes lead)
      : core_(core), text_at_(text_at), results_at_(results_at), lead_(lead) {}

  void send_chunk(int thread, NodeId to, Extent part) const;
  void receive_result(int thread, NodeId from, Extent part) const;

 private:
  Processor& core_;
  Bytes text_at_;
  Bytes results_at_;
  Bytes lead_;
};

/// The side of a thread on another node. Its chunk and that chunk's lead lie at `slot`.
class ThreadEndpoint {
 public:
  ThreadEndpoint(Processor& core, int thread, Bytes slot, Bytes lead)
      : core_(core), thread_(thread), slot_(slot), lead_(lead) {}

  void receive_chunk(Bytes size) const;
  void send_result(Bytes size) const;

 private:
  Processor& core_;
  int thread_;
  Bytes slot_;
  Bytes lead_;
};

}  // namespace mpesim
