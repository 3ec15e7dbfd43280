#pragma once

#include <tlm>

#include "models/protocol/interfaces.h"

namespace mpesim {

/// A standard initiator socket with the protocol behind it. Unlike the convenience sockets, these
/// two spawn no hidden thread, which a machine of 65,536 nodes could not afford.
class InitiatorSocket final : public tlm::tlm_initiator_socket<>, public Initiator {
 public:
  InitiatorSocket(const char* name, EventQueue& queue);

 private:
  void end_of_elaboration() override { connect(*operator->()); }

  BackwardInterface interface_{*this};
};

/// A standard target socket that takes both blocking and non-blocking transport.
class TargetSocket final : public tlm::tlm_target_socket<>, public Target {
 public:
  TargetSocket(const char* name, EventQueue& queue);

 private:
  void end_of_elaboration() override { connect(*operator->()); }

  ForwardInterface interface_{*this};
};

}  // namespace mpesim
