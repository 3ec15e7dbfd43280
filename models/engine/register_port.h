#pragma once

#include <tlm>

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "models/core/fifo.h"
#include "models/engine/command_registers.h"
#include "models/protocol/sockets.h"

namespace mpesim {

/// Lets a core drive an engine by loads and stores alone, as docs/registers.md describes. Bind
/// `commands` to the engine's socket of that name.
class RegisterPort final : public sc_core::sc_module, private tlm::tlm_fw_transport_if<> {
 public:
  /// An operation takes one of the `slots` from its command until its completion is popped.
  RegisterPort(const sc_core::sc_module_name& name, Context& context, NodeId node,
               std::uint32_t slots = 1024);

  tlm::tlm_target_socket<> registers;
  InitiatorSocket commands;
  sc_core::sc_out<bool> interrupt;  ///< A core that polls may leave it unbound.

  /// Begins another run. Call it when the context is reset.
  void reset();

 private:
  using Command = CommandRegisters::Command;

  struct Completion {
    std::uint32_t id = 0;
    mpe_status status = MPE_NONE;
    NodeId peer;
    int tag = 0;
    Bytes size;
  };

  void before_end_of_elaboration() override;
  void end_of_elaboration() override;

  tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                     sc_core::sc_time& delay) override;
  void b_transport(Payload& payload, sc_core::sc_time& delay) override;
  bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) override;
  unsigned transport_dbg(Payload& payload) override;

  void catch_up(sc_core::sc_time& delay);
  void access(Payload& payload, const sc_core::sc_time& delay);
  std::uint32_t load(std::uint64_t offset);
  void store(std::uint64_t offset, std::uint32_t value, const sc_core::sc_time& delay);

  void accept(std::uint32_t code, const sc_core::sc_time& delay);
  void post(const Command& command);
  void on_response(const Payload& payload);
  void complete(const Operation& operation, mpe_status status);
  void set_interrupts(std::uint32_t enabled, std::uint32_t pending);
  void drive_interrupt();

  Context& context_;
  NodeId node_;
  std::uint32_t slots_;
  std::uint32_t free_slots_;
  Target phases_;
  CommandRegisters next_;
  Fifo<Command> accepted_;  // From a core that is ahead of the kernel's time.
  std::unordered_map<const Payload*, Bytes> room_;  // Of each operation that the engine holds.
  Fifo<Completion> completions_;

  std::uint32_t enabled_ = 0;
  std::uint32_t pending_ = 0;
  sc_core::sc_event interrupts_changed_;
  std::optional<sc_core::sc_signal<bool>> unheard_;

  sc_core::sc_time cycle_zero_;
  std::optional<Cycles> caught_up_;
  sc_core::sc_event cycle_delivered_;
};

}  // namespace mpesim
