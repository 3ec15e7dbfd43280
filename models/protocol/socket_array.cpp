#include "models/protocol/socket_array.h"

namespace mpesim {

constexpr int bank_width = 64;

struct SocketArray::Bank {
  /// A socket for any number of peers, each of which is given the interface that is `next` as it
  /// binds. The multi-sockets of tlm_utils would put two more calls into every message.
  template <template <unsigned, class, int, sc_core::sc_port_policy> class Socket, class Interface>
  struct MultiSocket final
      : Socket<32, tlm::tlm_base_protocol_types, 0, sc_core::SC_ONE_OR_MORE_BOUND> {
    explicit MultiSocket(Interface& first) : next(&first) { this->bind(first); }

    Interface& get_base_interface() override { return *next; }
    const Interface& get_base_interface() const override { return *next; }

    Interface* next;
  };

  explicit Bank(Hops& first) : from_nodes(first.forward), to_nodes(first.backward) {}

  MultiSocket<tlm::tlm_target_socket, tlm::tlm_fw_transport_if<>> from_nodes;
  MultiSocket<tlm::tlm_initiator_socket, tlm::tlm_bw_transport_if<>> to_nodes;
};

SocketArray::SocketArray(const sc_core::sc_module_name& name, EventQueue& queue, int nodes)
    : sc_module(name), hops_(nodes) {
  for (int node = 0; node < nodes; ++node) {
    Hops& hops = hops_[node].emplace(queue);
    if (node % bank_width == 0) banks_.push_back(std::make_unique<Bank>(hops));
  }
}

SocketArray::~SocketArray() = default;

void SocketArray::attach(tlm::tlm_initiator_socket<>& from_node,
                         tlm::tlm_target_socket<>& to_node) {
  Hops& hops = *hops_.at(attached_);
  Bank& bank = *banks_[attached_++ / bank_width];
  bank.from_nodes.next = &hops.forward;
  bank.to_nodes.next = &hops.backward;
  from_node.bind(bank.from_nodes);
  bank.to_nodes.bind(to_node);
}

void SocketArray::start_of_simulation() {
  for (NodeId node; node.value < attached_; ++node.value) {
    Bank& bank = *banks_[node.value / bank_width];
    from(node).connect(*bank.from_nodes[node.value % bank_width]);
    to(node).connect(*bank.to_nodes[node.value % bank_width]);
  }
}

void SocketArray::reset(int nodes) {
  for (NodeId node; node.value < nodes; ++node.value) {
    from(node).reset();
    to(node).reset();
  }
}

}  // namespace mpesim
