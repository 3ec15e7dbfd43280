#include "models/bus/network/virtual_channels.h"

#include <stdexcept>
#include <utility>

namespace mpesim {

VirtualChannels::VirtualChannels(const Routes& routes)
    : graph_(routes.graph()),
      per_port_(routes.bus().router.vcs + routes.control_vcs()),
      depth_(routes.bus().router.buffer_words),
      flits_(std::size_t{per_port_} * graph_.all_ports()),
      credits_(size(), depth_),
      last_queued_(size(), no_packet) {}

void VirtualChannels::overflow() { throw std::logic_error("a router's buffer overflowed"); }

void VirtualChannels::queue(ChannelId input, Flit head) {
  const std::uint32_t name = head.packet;
  if (name >= queued_.size()) queued_.resize(name + 1);
  const std::uint32_t last = std::exchange(last_queued_[input], name);
  queued_[name] = {head, last == no_packet ? name : std::exchange(queued_[last].next, name)};
}

Flit VirtualChannels::unqueue(ChannelId input) {
  QueuedHead& last = queued_[last_queued_[input]];
  const QueuedHead first = queued_[last.next];
  if (last.next == last_queued_[input]) last_queued_[input] = no_packet;
  last.next = first.next;
  return first.head;
}

}  // namespace mpesim
