#include "models/bus/network/channel_allocator.h"

#include <algorithm>
#include <bit>

namespace mpesim {
namespace {

// Clear of the streams of the arbiters and of the traffic.
constexpr std::uint64_t first_router_stream = std::uint64_t{1} << 48;

/// The first bit that is set at or after `start`, or else the first of all.
std::uint8_t first_bit_from(std::uint64_t bits, unsigned start) {
  start %= 64;
  return (start + std::countr_zero(std::rotr(bits, static_cast<int>(start)))) % 64;
}

VcRange vcs_between(unsigned first, unsigned end) {
  return {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(end)};
}

}  // namespace

ChannelAllocator::ChannelAllocator(const Routes& routes, const VirtualChannels& channels,
                                   Headers& headers, std::uint64_t seed)
    : routes_(routes),
      graph_(routes.graph()),
      channels_(channels),
      headers_(headers),
      selection_(routes.routing().traits().selection),
      data_vcs_(routes.bus().router.vcs),
      taken_(graph_.all_ports()),
      outputs_(channels.size()) {
  ports_.reserve(graph_.all_ports());
  for (int router = 0; router < graph_.routers(); ++router) {
    for (std::size_t port = 0; port < graph_.ports_of(router).size(); ++port)
      ports_.push_back({router, static_cast<Port>(port)});
    if (selection_ != Selection::none) randoms_.emplace_back(seed, first_router_stream + router);
  }
}

inline Head ChannelAllocator::head_of(const SwitchPath& path) const {
  const Header& header = headers_[path.head.packet];
  Head head{path.router, graph_.router_of(NodeId{path.head.to}), {}, header.vc_class, header.via};
  if (graph_.end_of(path.router, path.from.port).is_link()) head.port = path.from.port;
  return head;
}

inline void ChannelAllocator::aim(Request& request, Port port, int vc_class) const {
  request.path.to.port = port;
  request.vc_class = vc_class;
  request.vcs = routes_.vcs_of(vc_class);
}

void ChannelAllocator::route(ChannelId input, Flit flit) {
  const std::uint32_t in_port = input / channels_.per_port();
  const auto [router, port] = ports_[in_port];
  const Channel from{port, static_cast<std::uint8_t>(input % channels_.per_port())};
  if (int& via = headers_[flit.packet].via; via == router) via = no_router;

  Request& request = requests_.add(SwitchPath{.head = flit,
                                              .flits_left = flit.behind + 1,
                                              .router = router,
                                              .in_port = in_port,
                                              .input = input,
                                              .from = from});
  const Head head = head_of(request.path);
  const bool is_data = from.vc < data_vcs_;
  if (head.has_arrived()) {
    request.path.to.port = graph_.place_of(NodeId{flit.to}).port;
    request.vcs =
        is_data ? vcs_between(0, data_vcs_) : vcs_between(data_vcs_, channels_.per_port());
  } else if (!is_data) {
    const auto [out, vc_class] = routes_.next_for_control(head);
    aim(request, out, vc_class);
    request.vcs = vcs_between(data_vcs_ + vc_class, data_vcs_ + vc_class + 1);
  } else if (selection_ == Selection::none) {
    const NextChannels next = routes_.routing().next(head);
    const int vc_class = first_class_of(next);
    aim(request, nth_port(next[vc_class], 0), vc_class);
  } else {
    request.must_choose = true;
  }
}

inline ChannelAllocator::Mask ChannelAllocator::free_channels(int router, Port port,
                                                              VcRange vcs) const {
  return (only(vcs.end) - only(vcs.first)) & ~taken_[graph_.index_of(router, port)];
}

/// Each of these two aims a head at a port, and gives the channels that it could have there now.
ChannelAllocator::Mask ChannelAllocator::choose_at_random(Request& request) {
  const int router = request.path.router;
  const NextChannels next = routes_.routing().next(head_of(request.path));
  int choices = 0;
  for (const PortSet ports : next) choices += std::popcount(ports);
  int drawn = choices > 1 ? static_cast<int>(randoms_[router].below(choices)) : 0;
  int vc_class = 0;
  while (drawn >= std::popcount(next[vc_class])) drawn -= std::popcount(next[vc_class++]);

  aim(request, nth_port(next[vc_class], drawn), vc_class);
  request.must_choose = false;
  return free_channels(router, request.path.to.port, request.vcs);
}

ChannelAllocator::Mask ChannelAllocator::choose_adaptively(Request& request) {
  const int router = request.path.router;
  const RoutingTraits& traits = routes_.routing().traits();
  const NextChannels next = routes_.routing().next(head_of(request.path));
  Mask chosen = 0;
  int most_room = -1;
  int equals = 0;
  for (int vc_class = traits.classes - 1; vc_class >= 0; --vc_class) {
    const bool is_beside_escape = traits.has_escape && vc_class == traits.classes - 1;
    const VcRange vcs = routes_.vcs_of(vc_class);
    for_each_port(next[vc_class], [&](Port port) {
      Mask free = free_channels(router, port, vcs);
      if (is_beside_escape) free = with_room_for(request.path, port, free);
      if (free == 0) return;
      int room = 0;
      for (std::uint8_t vc = vcs.first; vc < vcs.end; ++vc)
        room += channels_.credits(channels_.id_of(router, {port, vc}));
      if (room < most_room) return;
      equals = room == most_room ? equals + 1 : 1;
      most_room = room;
      if (equals > 1 && randoms_[router].below(equals) != 0) return;
      aim(request, port, vc_class);
      chosen = free;
    });
    if (is_beside_escape && chosen != 0) break;
  }
  return chosen;
}

/// A head that is queued behind another packet cannot take the escape. So an adaptive channel must
/// be empty, or else have room for the whole packet (Ma, Enright Jerger and Wang, 2012).
ChannelAllocator::Mask ChannelAllocator::with_room_for(const SwitchPath& path, Port port,
                                                       Mask vcs) const {
  const int needed = std::min<int>(routes_.bus().router.buffer_words, path.flits_left);
  for_each_bit(vcs, [&](std::uint8_t vc) {
    if (channels_.credits(channels_.id_of(path.router, {port, vc})) < needed) vcs &= ~only(vc);
  });
  return vcs;
}

/// Picks a free output channel for a head, if there is one.
inline bool ChannelAllocator::bid(Request& request) {
  SwitchPath& path = request.path;
  const Mask free = !request.must_choose ? free_channels(path.router, path.to.port, request.vcs)
                    : selection_ == Selection::random ? choose_at_random(request)
                                                      : choose_adaptively(request);
  if (free == 0) return false;

  const Channel next_choice = outputs_[path.input].next_choice;
  path.to.vc = first_bit_from(free, next_choice.port == path.to.port ? next_choice.vc : 0);
  path.out_port = graph_.index_of(path.router, path.to.port);
  path.output = path.out_port * channels_.per_port() + path.to.vc;
  Output& output = outputs_[path.output];
  path.bid =
      round_.bid(output.among_inputs.turn_of(path.from.port * channels_.per_port() + path.from.vc));
  output.contest.enter(path.bid);
  return true;
}

inline void ChannelAllocator::grant(const Request& request) {
  const SwitchPath& path = request.path;
  outputs_[path.output].among_inputs.served(path.from.port * channels_.per_port() + path.from.vc);
  outputs_[path.input].next_choice = {path.to.port, static_cast<std::uint8_t>(path.to.vc + 1)};
  taken_[path.out_port] |= only(path.to.vc);
  Header& header = headers_[path.head.packet];
  header.vc_class = request.vc_class;
  header.hops += static_cast<int>(graph_.end_of(path.router, path.to.port).is_link());
}

void ChannelAllocator::allocate(PlainList<SwitchPath>& winners) {
  // Heads arrive in no set order, and what a router draws for them must not depend on it.
  if (selection_ != Selection::none)
    std::ranges::sort(requests_, {}, [](const Request& it) { return it.path.input; });
  round_.next();
  for (Request& request : requests_) request.has_bid = bid(request);
  requests_.keep_if([&](const Request& it) {
    if (!it.has_bid || !outputs_[it.path.output].contest.is_won_by(it.path.bid)) return true;
    grant(it);
    winners.add(it.path);
    return false;
  });
}

std::vector<Channel> ChannelAllocator::wanted_by(const Request& request) const {
  std::vector<Channel> wanted;
  const auto add = [&](Port port, VcRange vcs) {
    for (std::uint8_t vc = vcs.first; vc < vcs.end; ++vc) wanted.push_back({port, vc});
  };
  if (!request.must_choose) {
    add(request.path.to.port, request.vcs);
    return wanted;
  }
  for (int vc_class = 0; const PortSet ports : routes_.routing().next(head_of(request.path))) {
    for_each_port(ports, [&](Port port) { add(port, routes_.vcs_of(vc_class)); });
    ++vc_class;
  }
  return wanted;
}

}  // namespace mpesim
