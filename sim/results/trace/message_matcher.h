#pragma once

#include <list>
#include <map>
#include <tuple>

#include "sim/results/trace/listener.h"

namespace mpesim::trace {

/// Pairs each message's events. Those of one kind between two nodes pair off in order.
class MessageMatcher {
 public:
  explicit MessageMatcher(Listeners listeners) : listeners_(listeners) {}

  void follow(const Event& event);

  /// Ends the messages that are still under way.
  void finish(Cycle end);

 private:
  /// The kind, the sender, the receiver and the events' `number`.
  using Key = std::tuple<MessageKind, Node, Node, std::uint64_t>;

  struct Queue {
    std::uint64_t serial;
    std::list<Message> messages;
  };

  void send(MessageKind kind, const Event& event);
  void arrive(MessageKind kind, const Event& event);
  void take(MessageKind kind, const Event& event);
  void receive(MessageKind kind, const Event& event);
  void deliver(Message& message, Cycle end);

  Listeners listeners_;
  std::map<Key, Queue> under_way_;
  std::uint64_t sent_ = 0;
};

}  // namespace mpesim::trace
