#pragma once

#include <span>
#include <vector>

#include "models/bus/network/shortlist.h"

namespace mpesim {

/// Gives the switches of all routers to flits, one for each input port and each output port. It is
/// separable and input-first: each input picks one of its channels, and each output one of those.
class SwitchAllocator {
 public:
  explicit SwitchAllocator(int ports) : inputs_(ports), outputs_(ports) {}

  /// Of those with a flit and a credit, the ones that win this cycle.
  SwitchPaths allocate(const VirtualChannels& channels, std::span<SwitchPath> paths);

  /// A winner that is not served keeps its turn.
  void served(const SwitchPath& winner) {
    Input& input = inputs_[winner.in_port];
    input.among_outputs.served(winner.to.port);
    input.among_channels.served(winner.from.vc);
    outputs_[winner.out_port].among_inputs.served(winner.from.port);
  }

 private:
  static constexpr int turn_bits = 8;
  static_assert(std::max(max_router_ports, max_port_channels) <= 1 << turn_bits);

  struct Input {
    Contest contest;
    RouterArbiter<turn_bits> among_outputs;
    RouterArbiter<turn_bits> among_channels;  // Between those that want the same output.
  };

  struct Output {
    Contest contest;
    RouterArbiter<turn_bits> among_inputs;
  };

  std::vector<Input> inputs_;
  std::vector<Output> outputs_;
  Round round_;
  Shortlist bidders_;
};

}  // namespace mpesim
