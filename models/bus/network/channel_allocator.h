#pragma once

#include <cstdint>
#include <vector>

#include "models/bus/network/switch_path.h"
#include "models/core/random.h"
#include "models/protocol/plain_list.h"

namespace mpesim {

/// Routes the heads at the front of all routers' buffers, and gives them output channels. It is
/// separable and input-first: each head picks a free channel, and each channel one of those heads.
class ChannelAllocator {
 public:
  /// A head that has no output channel yet.
  struct Request {
    SwitchPath path;  ///< Its port is known once the head has chosen; its channel, once it has bid.
    VcRange vcs;      ///< The channels that it may take there.
    std::uint8_t vc_class = 0;
    bool must_choose = false;
    bool has_bid = false;
  };

  /// `seed` is for routings that draw.
  ChannelAllocator(const Routes& routes, const VirtualChannels& channels, Headers& headers,
                   std::uint64_t seed);

  /// A head has come to the front of this buffer.
  void route(ChannelId input, Flit flit);
  /// Adds the heads that win a channel in this cycle.
  void allocate(PlainList<SwitchPath>& winners);
  /// Its tail has left.
  void release(const SwitchPath& it) { taken_[it.out_port] &= ~only(it.to.vc); }

  const PlainList<Request>& requests() const { return requests_; }
  /// The channels of its router that a head could take.
  std::vector<Channel> wanted_by(const Request& request) const;

 private:
  using Mask = std::uint64_t;  // A bit for each channel of a port.

  static constexpr int turn_bits = 12;
  static_assert(max_router_ports * max_port_channels <= 1 << turn_bits);

  struct Output {
    Contest contest;
    RouterArbiter<turn_bits> among_inputs;
    Channel next_choice{east};  // Of the input that has the same number.
  };

  Head head_of(const SwitchPath& path) const;
  void aim(Request& request, Port port, int vc_class) const;
  Mask free_channels(int router, Port port, VcRange vcs) const;
  Mask choose_at_random(Request& request);
  Mask choose_adaptively(Request& request);
  Mask with_room_for(const SwitchPath& path, Port port, Mask vcs) const;
  bool bid(Request& request);
  void grant(const Request& request);

  const Routes& routes_;
  const RouterGraph& graph_;
  const VirtualChannels& channels_;
  Headers& headers_;
  Selection selection_;
  std::uint8_t data_vcs_;
  std::vector<RouterPort> ports_;  // By index in the graph, as is the next.
  std::vector<Mask> taken_;
  std::vector<Output> outputs_;  // By channel.
  std::vector<Random> randoms_;  // By router, if the routing gives a choice.
  PlainList<Request> requests_;
  Round round_;
};

}  // namespace mpesim
