#pragma once

#include <cstdint>
#include <vector>

#include "models/bus/network/flit.h"
#include "models/network/routes.h"

namespace mpesim {

/// Numbers the virtual channels of all routers from 0, port by port. An input and the output on the
/// same port share a number.
using ChannelId = std::uint32_t;

inline constexpr ChannelId no_channel = ~ChannelId{0};

/// Those for data, and then one for control in each class.
inline constexpr int max_port_channels = max_vcs + max_vc_classes;

/// The input buffers of all of a network's routers, and the credits of their outputs.
///
/// A packet's flits follow each other and differ only in `Flit::behind`. So a buffer keeps a
/// count and its packets' heads, and its depth costs the host no memory.
class VirtualChannels {
 public:
  explicit VirtualChannels(const Routes& routes);

  std::size_t size() const { return flits_.size(); }
  unsigned per_port() const { return per_port_; }
  ChannelId id_of(int router, Channel channel) const {
    return graph_.index_of(router, channel.port) * per_port_ + channel.vc;
  }
  Channel channel_of(int router, ChannelId id) const {
    return {static_cast<Port>(id / per_port_ - graph_.index_of(router, Port{})),
            static_cast<std::uint8_t>(id % per_port_)};
  }

  FlitCount& flits_in(ChannelId input) { return flits_[input]; }
  int flits_in(ChannelId input) const { return flits_[input]; }
  bool is_full(ChannelId input) const { return flits_in(input) == depth_; }

  FlitCount& credits(ChannelId output) { return credits_[output]; }
  int credits(ChannelId output) const { return credits_[output]; }

  /// A flit's sender must have held a credit for it, and a credit must stand for a flit.
  void check_room(FlitCount count) const {
    if (count == depth_) overflow();
  }
  void add_to(FlitCount& count) const {
    check_room(count);
    ++count;
  }

  /// Keeps the head of a packet that has arrived behind another.
  void queue(ChannelId input, Flit head);
  /// The first of those. There must be one.
  Flit unqueue(ChannelId input);

 private:
  static constexpr std::uint32_t no_packet = ~std::uint32_t{0};

  /// The heads that wait behind one buffer's front are linked in a ring.
  struct QueuedHead {
    Flit head;
    std::uint32_t next = no_packet;
  };

  [[noreturn]] static void overflow();

  const RouterGraph& graph_;
  unsigned per_port_;
  int depth_;
  std::vector<FlitCount> flits_;
  std::vector<FlitCount> credits_;
  std::vector<std::uint32_t> last_queued_;  // The name of each buffer's last waiting packet.
  std::vector<QueuedHead> queued_;          // By the name of the packet.
};

}  // namespace mpesim
