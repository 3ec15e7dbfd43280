// Four cores that know their engines only as registers on a bus, as an instruction-set simulator
// would. They run the program of own_cores.cpp, and it takes the same time.

#include <fmt/core.h>
#include <systemc>
#include <tlm_utils/passthrough_target_socket.h>
#include <tlm_utils/simple_initiator_socket.h>

#include <cstdint>
#include <deque>

#include "models/bus/crossbar.h"
#include "models/engine/register_port.h"
#include "models/platform/node.h"

/// It uses nothing of mpesim but the numbers in register_map.h.
class Cpu final : public sc_core::sc_module {
 public:
  explicit Cpu(const sc_core::sc_module_name& name) : sc_module(name) {
    using SC_CURRENT_USER_MODULE [[maybe_unused]] = Cpu;  // SystemC 2.3 needs it.
    SC_THREAD(software);
  }

  static constexpr std::uint32_t engine = 0x4000'0000;  // Memory lies below.

  tlm_utils::simple_initiator_socket<Cpu> bus{"bus"};
  sc_core::sc_in<bool> irq{"irq"};

 private:
  void software() {
    constexpr std::uint32_t message = 0;
    constexpr std::uint32_t letter = 8;
    const std::uint32_t me = load(engine + MPE_NODE);
    store(engine + MPE_IRQ_ENABLE, MPE_IRQ_DONE);

    if (me == 0) store(message, 2019);
    if (me == 1) start(MPE_SEND, 2, letter, 32);
    if (me == 2) start(MPE_RECV, MPE_ANY, letter, 32);
    store(engine + MPE_ALGORITHM, MPE_APOC);
    start(MPE_BCAST, 0, message, 5);

    for (std::uint32_t done = 0; done != MPE_BCAST; store(engine + MPE_DONE_POP, 1)) {
      wait_for_completion();
      done = load(engine + MPE_DONE_ID);
      if (load(engine + MPE_DONE_STATUS) != MPE_OK) fmt::print("node {} failed\n", me);
      if (done == MPE_RECV) {
        fmt::print("node {} took {} bytes from node {}\n", me, load(engine + MPE_DONE_SIZE),
                   load(engine + MPE_DONE_PEER));
      }
    }
    fmt::print("node {} has {} at {}\n", me, load(message), sc_core::sc_time_stamp().to_string());
  }

  void start(mpe_command command, int peer, std::uint32_t address, std::uint32_t size) {
    store(engine + MPE_ID, command);  // Any number that tells this core's operations apart.
    store(engine + MPE_PEER, peer);
    store(engine + MPE_ADDRESS_LOW, address);
    store(engine + MPE_SIZE, size);
    store(engine + MPE_COMMAND, command);
  }

  void wait_for_completion() {
    while (true) {
      store(engine + MPE_IRQ_PENDING, MPE_IRQ_DONE);  // First, so that no completion is missed.
      if (load(engine + MPE_DONE_COUNT) > 0) return;
      wait(sc_core::SC_ZERO_TIME);
      if (!irq.read()) wait(irq.posedge_event());
    }
  }

  std::uint32_t load(std::uint32_t address) { return access(tlm::TLM_READ_COMMAND, address, 0); }
  void store(std::uint32_t address, std::uint32_t word) {
    access(tlm::TLM_WRITE_COMMAND, address, word);
  }

  std::uint32_t access(tlm::tlm_command command, std::uint32_t address, std::uint32_t word) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&word));
    payload.set_data_length(sizeof(word));
    bus->b_transport(payload, ahead_);
    if (payload.is_response_error()) SC_REPORT_ERROR("cpu", payload.get_response_string().c_str());
    return word;
  }

  sc_core::sc_time ahead_;  // Of the kernel. A real core would add its instructions' time to this.
};

/// A core, and a bus that leads it to its memory and to its engine's registers.
class Tile final : public sc_core::sc_module {
 public:
  Tile(const sc_core::sc_module_name& name, mpesim::Context& context, mpesim::NodeId id)
      : sc_module(name), mpe("mpe", context, id), port_("port", context, id) {
    cpu_.bus.bind(from_cpu_);
    cpu_.irq.bind(irq_);
    port_.interrupt.bind(irq_);
    from_cpu_.register_b_transport(this, &Tile::decode);
    to_registers_.bind(port_.registers);
    port_.commands.bind(mpe.commands);
    mpe.memory.bind(memory_.socket);
    memory_.reset(mpesim::Bytes{64});
    mpe.reset();
  }

  mpesim::Mpe mpe;

 private:
  void decode(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (payload.get_address() < Cpu::engine)
      return memory_.socket.get_base_export()->b_transport(payload, delay);
    payload.set_address(payload.get_address() - Cpu::engine);
    to_registers_->b_transport(payload, delay);
  }

  Cpu cpu_{"cpu"};
  mpesim::Memory memory_{"memory"};
  mpesim::RegisterPort port_;
  sc_core::sc_signal<bool> irq_{"irq"};
  tlm_utils::passthrough_target_socket<Tile> from_cpu_{"from_cpu"};
  tlm_utils::simple_initiator_socket<Tile> to_registers_{"to_registers"};
};

int sc_main(int /*argc*/, char** /*argv*/) {
  constexpr int nodes = 4;
  mpesim::Context context;
  context.reset({.nodes = nodes});

  mpesim::Crossbar bus("bus", context, nodes);
  mpesim::StatusRegister status("status", context, nodes);
  bus.reset();
  status.reset();

  std::deque<Tile> tiles;
  for (mpesim::NodeId id; id.value < nodes; ++id.value)
    attach(tiles.emplace_back(sc_core::sc_gen_unique_name("tile"), context, id).mpe, bus, status);
  sc_core::sc_start();
  return 0;
}
