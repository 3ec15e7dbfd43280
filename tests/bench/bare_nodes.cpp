// Builds the modules and sockets of so many nodes, with nothing behind them and nothing to run. It
// is what SystemC alone costs a large machine.

#include <systemc>
#include <tlm>

#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

namespace {

using Payload = tlm::tlm_generic_payload;

struct Forward final : tlm::tlm_fw_transport_if<> {
  tlm::tlm_sync_enum nb_transport_fw(Payload& /*payload*/, tlm::tlm_phase& /*phase*/,
                                     sc_core::sc_time& /*delay*/) override {
    return tlm::TLM_COMPLETED;
  }
  void b_transport(Payload& /*payload*/, sc_core::sc_time& /*delay*/) override {}
  bool get_direct_mem_ptr(Payload& /*payload*/, tlm::tlm_dmi& /*dmi*/) override { return false; }
  unsigned transport_dbg(Payload& /*payload*/) override { return 0; }
} forward;

struct Backward final : tlm::tlm_bw_transport_if<> {
  tlm::tlm_sync_enum nb_transport_bw(Payload& /*payload*/, tlm::tlm_phase& /*phase*/,
                                     sc_core::sc_time& /*delay*/) override {
    return tlm::TLM_COMPLETED;
  }
  void invalidate_direct_mem_ptr(sc_dt::uint64 /*start*/, sc_dt::uint64 /*end*/) override {}
} backward;

struct Out final : tlm::tlm_initiator_socket<> {
  explicit Out(const char* name) : tlm_initiator_socket(name) { bind(backward); }
};

struct In final : tlm::tlm_target_socket<> {
  explicit In(const char* name) : tlm_target_socket(name) { bind(forward); }
};

struct Core final : sc_core::sc_module {
  explicit Core(const sc_core::sc_module_name& name) : sc_module(name) {}
  Out commands{"cmd"};
};

struct Memory final : sc_core::sc_module {
  explicit Memory(const sc_core::sc_module_name& name) : sc_module(name) {}
  In socket{"in"};
};

/// With no interconnect, its sockets lead to each other.
struct Engine final : sc_core::sc_module {
  explicit Engine(const sc_core::sc_module_name& name) : sc_module(name) {
    control_out.bind(control_in);
    data_out.bind(data_in);
    status_out.bind(status_in);
  }
  In commands{"cmd"}, control_in{"ctl_in"}, data_in{"dat_in"}, status_in{"sta_in"};
  Out memory{"ram"}, control_out{"ctl_out"}, data_out{"dat_out"}, status_out{"sta_out"};
};

struct Node final : sc_core::sc_module {
  explicit Node(const sc_core::sc_module_name& name) : sc_module(name) {
    core.commands.bind(engine.commands);
    engine.memory.bind(memory.socket);
  }
  Core core{"core"};
  Memory memory{"ram"};
  Engine engine{"mpe"};
};

struct Platform final : sc_core::sc_module {
  Platform(const sc_core::sc_module_name& name, int count) : sc_module(name), nodes(count) {
    for (int id = 0; id < count; ++id)
      nodes[id].emplace(std::to_string(id).insert(0, 1, 'n').c_str());
  }
  std::vector<std::optional<Node>> nodes;
};

}  // namespace

int sc_main(int argc, char* argv[]) {
  Platform platform("soc_0", argc > 1 ? std::stoi(argv[1]) : 1);
  sc_core::sc_start();
  std::_Exit(EXIT_SUCCESS);  // As a worker does.
}
