#pragma once

#include "models/bus/interconnect.h"
#include "models/bus/status_register.h"
#include "models/engine/mpe.h"
#include "models/platform/core.h"
#include "models/platform/memory.h"
#include "models/protocol/splicer.h"

namespace mpesim {

/// Joins an engine to the interconnect and the status register. Do so in order of node number.
void attach(Mpe& engine, Interconnect& bus, StatusRegister& status, Splicer& splicer);
void attach(Mpe& engine, Interconnect& bus, StatusRegister& status);

/// A core, its local memory and its message passing engine.
struct Node final : sc_core::sc_module {
  Node(const sc_core::sc_module_name& name, Context& context, NodeId id, Splicer& splicer);

  NodeUsage usage() const {
    return {mpe.transmit_usage(), mpe.receive_usage(), core.computing(), core.last_completion(),
            mpe.eager_buffer().peak()};
  }

  Core core;
  Memory memory;
  Mpe mpe;
};

}  // namespace mpesim
