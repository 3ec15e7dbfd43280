// A machine whose cores are threads, as other people's are.

#pragma once

#include <sysc/kernel/sc_dynamic_processes.h>
#include <tlm_utils/simple_initiator_socket.h>

#include <deque>
#include <functional>

#include "models/bus/crossbar.h"
#include "models/platform/node.h"

namespace mpesim {

/// A payload without a memory manager, as a loosely timed initiator makes it.
struct Access : Payload {
  Access(tlm::tlm_command command, std::uint64_t address, void* data, unsigned length) {
    set_command(command);
    set_address(address);
    set_data_ptr(static_cast<unsigned char*>(data));
    set_data_length(length);
  }
};

/// An engine and its memory. A kind of tile adds what drives it.
struct EngineTile : sc_core::sc_module {
  EngineTile(const sc_core::sc_module_name& name, Context& context, NodeId id)
      : sc_module(name), context(context), mpe("mpe", context, id) {
    mpe.memory.bind(memory.socket);
  }

  void reset() {
    memory.reset(Bytes{4096});
    mpe.reset();
  }

  int id() const { return mpe.node().value; }
  std::uint64_t cycle() const { return context.queue.now().value; }
  sc_core::sc_time cycles(std::uint64_t count) const {
    return context.queue.to_time(Cycles{count});
  }

  Context& context;
  Mpe mpe;
  Memory memory{"memory"};
};

template <class Tile>
class ThreadCores final : public sc_core::sc_module {
 public:
  explicit ThreadCores(int nodes, const sc_core::sc_module_name& name = "machine")
      : sc_module(name), bus_("bus", context_, nodes), status_("status", context_, nodes) {
    for (NodeId id; id.value < nodes; ++id.value)
      attach(tiles.emplace_back(sc_core::sc_gen_unique_name("tile"), context_, id).mpe, bus_,
             status_);
  }

  /// Runs `software` in a thread on every node, and returns how many of those came to its end.
  int run(const Machine& machine, const std::function<void(Tile&)>& software) {
    context_.reset(machine);
    bus_.reset();
    status_.reset();
    int ended = 0;
    for (int id = 0; id < machine.nodes; ++id) {
      tiles[id].reset();
      sc_core::sc_spawn([&, id] {
        software(tiles[id]);
        ++ended;
      });
    }
    sc_core::sc_start();
    return ended;
  }

 private:
  Context context_;
  Crossbar bus_;
  StatusRegister status_;

 public:
  std::deque<Tile> tiles;
};

}  // namespace mpesim
