#include "models/workload/cipher/key_broadcasts.h"

namespace mpesim {

KeyBroadcasts::KeyBroadcasts(const std::string& algorithm, Bytes size, int nodes,
                             const Environment& environment)
    : group_(Group::everyone(nodes)),
      call_(environment.tune({.algorithm = algorithm, .size = size, .group = group_.members()})),
      environment_(environment) {}

void KeyBroadcasts::join(Processor& core, ByteSpan memory) {
  const NodeId node(static_cast<int>(listeners_.size()));
  listeners_.push_back({&core, CallQueue(node, memory, Bytes{})});
}

void KeyBroadcasts::send(ConstByteSpan key) {
  constexpr std::uint32_t context = 1;
  rounds_.push_back({std::make_unique<GroupCall>(call_, group_, environment_),
                     listeners_.front().core->now(), nodes()});
  GroupCall& call = *rounds_.back().call;
  call.carry(key);
  for (Listener& listener : listeners_) {
    listener.queue.add(call, context);
    advance(listener);
  }
}

void KeyBroadcasts::completed(NodeId node, const Operation& operation) {
  listeners_[node.value].queue.completed(operation);
  advance(listeners_[node.value]);
}

void KeyBroadcasts::advance(Listener& listener) {
  listener.queue.advance(*listener.core);
  while (listener.heard + listener.queue.size() < latencies_.size() + rounds_.size()) {
    Round& round = rounds_[listener.heard++ - latencies_.size()];
    if (--round.listening > 0) continue;
    if (!fault_) fault_ = round.call->fault();
    latencies_.push_back(listener.core->now() - round.posted);
    rounds_.pop_front();
  }
}

}  // namespace mpesim
