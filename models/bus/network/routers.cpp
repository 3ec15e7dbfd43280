#include "models/bus/network/routers.h"

#include <algorithm>

namespace mpesim {

Routers::Routers(const Routes& routes, Headers& headers, std::uint64_t seed)
    : graph_(routes.graph()),
      has_one_stage_(routes.bus().router.cycles == 1),
      channels_(routes),
      channel_allocator_(routes, channels_, headers, seed),
      switch_allocator_(graph_.all_ports()),
      holders_(channels_.size(), no_channel) {}

// Both allocators work on what the cycle began with. So a head asks for the switch in the cycle
// after it wins a channel, and a channel is free in the cycle after a tail leaves by it. Only a
// router of one cycle runs the two allocators one after the other.
SwitchPaths Routers::allocate(FabricObserver* observer) {
  const std::size_t older = paths_.size();
  channel_allocator_.allocate(paths_);
  for (const SwitchPath& it : std::span(paths_).subspan(older)) {
    holders_[it.output] = it.input;
    if (observer != nullptr) observer->allocated(it.router, it.from, it.to, it.head);
  }
  return switch_allocator_.allocate(
      channels_, std::span(paths_).first(has_one_stage_ ? paths_.size() : older));
}

void Routers::end_cycle(SwitchPaths departed) {
  const auto is_finished = [](const SwitchPath& it) { return it.flits_left == 0; };
  const SwitchPaths finished = finished_.pick(departed, is_finished);
  for (const SwitchPath* const it : finished) {
    channel_allocator_.release(*it);
    holders_[it->output] = no_channel;
    if (channels_.flits_in(it->input) > 0)
      channel_allocator_.route(it->input, channels_.unqueue(it->input));
  }

  // The last paths fill the gaps.
  SwitchPath* const end = paths_.end() - finished.size();
  const SwitchPath* filler = end;
  for (SwitchPath* const gap : finished) {
    if (gap >= end) continue;
    while (is_finished(*filler)) ++filler;
    *gap = *filler++;
  }
  paths_.end_at(end);
}

PortSet Routers::wanted_outputs(int router) const {
  PortSet wanted = 0;
  const ChannelId first = channels_.id_of(router, {Port{}, 0});
  const ChannelId end = first + channels_.per_port() * graph_.ports_of(router).size();
  for (ChannelId output = first; output < end; ++output) {
    const ChannelId input = holders_[output];
    if (input != no_channel && channels_.flits_in(input) > 0 && channels_.credits(output) > 0)
      wanted |= only(static_cast<int>((output - first) / channels_.per_port()));
  }
  return wanted;
}

std::vector<Routers::Blocked> Routers::blocked() const {
  std::vector<Blocked> all;
  for (const SwitchPath& it : paths_) {
    if (channels_.flits_in(it.input) > 0 && channels_.credits(it.output) == 0)
      all.push_back({it.router, it.from, it.head, it.to});
  }
  for (const ChannelAllocator::Request& request : channel_allocator_.requests()) {
    const SwitchPath& path = request.path;
    const std::vector<Channel> wanted = channel_allocator_.wanted_by(request);
    Blocked head{path.router, path.from, path.head, wanted.front()};
    for (const Channel output : wanted) {
      const ChannelId holder = holders_[channels_.id_of(path.router, output)];
      if (holder != no_channel) head.holders.push_back(channels_.channel_of(path.router, holder));
    }
    if (head.holders.size() == wanted.size()) all.push_back(head);
  }
  return all;
}

}  // namespace mpesim
