#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "models/bus/network/channel_allocator.h"
#include "models/bus/network/fabric_observer.h"
#include "models/bus/network/switch_allocator.h"

namespace mpesim {

/// A network's input-queued wormhole routers, with virtual channels and credits, as in BookSim 2.
///
/// All that a router does takes effect in a later cycle, so each stage is run for all of them at
/// once, over just the packets that are in it. A cycle is `allocate`, then `depart` for each winner
/// that is to leave, and then `end_cycle`.
class Routers {
 public:
  /// A flit at the front of its buffer, which cannot move until another has.
  struct Blocked {
    int router = 0;
    Channel input;
    Flit flit;                     ///< Its packet's head.
    Channel output;                ///< The one that it holds, or the first that it could take.
    std::vector<Channel> holders;  ///< The inputs that hold all those. If none, it lacks a credit.
  };

  /// `routes` and `headers` must outlive it. `seed` is for routings that draw.
  Routers(const Routes& routes, Headers& headers, std::uint64_t seed);
  Routers(const Routers&) = delete;
  Routers& operator=(const Routers&) = delete;

  VirtualChannels& channels() { return channels_; }
  const VirtualChannels& channels() const { return channels_; }

  /// A head is about to be counted into an input buffer.
  void receive_head(ChannelId input, Flit head) {
    if (channels_.flits_in(input) == 0) return channel_allocator_.route(input, head);
    channels_.queue(input, head);
  }

  /// Those that win a switch: at most one for each input port and each output port.
  SwitchPaths allocate(FabricObserver* observer = nullptr);
  void depart(SwitchPath& winner) {
    switch_allocator_.served(winner);
    --channels_.flits_in(winner.input);
    --channels_.credits(winner.output);
    --winner.flits_left;
  }
  void end_cycle(SwitchPaths departed);

  bool hold_packets() const { return !paths_.empty() || !channel_allocator_.requests().empty(); }

  /// The ports by which a flit that holds a channel could leave now.
  PortSet wanted_outputs(int router) const;
  std::vector<Blocked> blocked() const;

 private:
  const RouterGraph& graph_;
  bool has_one_stage_;
  VirtualChannels channels_;
  ChannelAllocator channel_allocator_;
  SwitchAllocator switch_allocator_;
  std::vector<ChannelId> holders_;  // The input that holds each output channel.
  PlainList<SwitchPath> paths_;     // In no order.
  Shortlist finished_;
};

}  // namespace mpesim
