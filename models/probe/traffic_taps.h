#pragma once

#include <deque>

#include "models/probe/base_protocol_checker.h"
#include "models/protocol/context.h"
#include "models/protocol/splicer.h"

namespace mpesim {

/// Shows the observer each synthetic packet as it leaves its source and reaches its sink. These
/// notes count cycles from the start of the warm-up, as packets are under way when a workload
/// begins.
class TrafficTaps final : public Splicer {
 public:
  explicit TrafficTaps(Context& context) : context_(context) {}

  tlm::tlm_initiator_socket<>& leaving(tlm::tlm_initiator_socket<>& socket, Link link,
                                       NodeId node) override;
  tlm::tlm_target_socket<>& entering(tlm::tlm_target_socket<>& socket, Link link,
                                     NodeId node) override;

 private:
  BaseProtocolChecker& add_hop();
  BaseProtocolChecker::Watcher noting(NoteKind kind);

  Context& context_;
  std::deque<BaseProtocolChecker> hops_;
};

}  // namespace mpesim
