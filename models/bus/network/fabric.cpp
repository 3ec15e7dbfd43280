#include "models/bus/network/fabric.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace mpesim {
namespace {

// Clear of the streams of the routers, the arbiters and the traffic.
constexpr std::uint64_t first_detour_stream = std::uint64_t{2} << 48;

int flight_over_one_cycle(const RouterSettings& router) { return std::max(1, router.cycles - 1); }

}  // namespace

Fabric::Fabric(std::shared_ptr<const Routes> routes, std::uint64_t seed)
    : routes_(std::move(routes)),
      routers_(*routes_, headers_, seed),
      control_vc_(routes_->bus().router.vcs),
      flight_(flight_over_one_cycle(routes_->bus().router)),
      injectors_(routes_->graph().nodes(), Injector(routes_->bus().router)) {
  const RouterGraph& graph = routes_->graph();
  VirtualChannels& channels = routers_.channels();
  wires_.reserve(graph.all_ports());
  for (int router = 0; router < graph.routers(); ++router) {
    for (const PortEnd& end : graph.ports_of(router)) {
      const int cycles_in =
          end.is_link() ? graph.end_of(end.peer, end.peer_port).cycles : end.cycles;
      Wire wire{end, static_cast<std::uint16_t>(flight_ + end.cycles - 1),
                static_cast<std::uint16_t>(latch_cycles + cycles_in)};
      if (end.is_link()) {
        wire.far_inputs = channels.id_of(end.peer, {end.peer_port, 0});
        wire.peers_credits = &channels.credits(wire.far_inputs);
        wire.far_counts = &channels.flits_in(wire.far_inputs);
        wire.until_counted = wire.flight;
      } else if (end.is_node()) {
        wire.peers_credits = injectors_[end.peer].credits();
        const ChannelId own_outputs = wires_.size() * channels.per_port();
        wire.far_counts = &channels.credits(own_outputs);
        wire.until_counted = wire.flight + wire.credit_time;
      }
      wires_.push_back(wire);
    }
  }
  arrivals_.resize(
      std::bit_ceil(flight_ + latch_cycles + std::uint64_t{2} * routes_->slowest_link()));
  last_slot_ = arrivals_.size() - 1;
  if (!routes_->routing().traits().detours) return;
  for (int node = 0; node < graph.nodes(); ++node)
    detours_.emplace_back(seed, first_detour_stream + node);
}

void Fabric::observe(FabricObserver* observer) {
  observer_ = observer;
  wake_order_.emplace(routes_->graph().routers());
}

Flit Fabric::new_packet(NodeId from, NodeId to, std::uint32_t name) {
  if (name >= headers_.size()) headers_.resize(name + 1);
  headers_[name] = {from};
  return {name, static_cast<std::uint16_t>(to.value)};
}

void Fabric::send_packet(NodeId from, NodeId to, std::uint32_t packet, int words) {
  Flit head = new_packet(from, to, packet);
  head.behind = words - 1;
  if (!detours_.empty()) {
    const NodeId via{static_cast<int>(detours_[from.value].below(detours_.size()))};
    headers_[packet].via = routes_->graph().router_of(via);
  }
  sender(from).add_packet(head);
}

void Fabric::send_control(NodeId from, NodeId to, std::uint32_t packet) {
  sender(from).add_control(new_packet(from, to, packet));
}

Injector& Fabric::sender(NodeId node) {
  if (!is_sending(node)) {
    senders_.add(node);
    if (observer_ != nullptr) wake_order_->add_task(routes_->graph().router_of(node));
  }
  return injectors_[node.value];
}

MulticastChannels& Fabric::multicast() {
  if (!multicast_)
    multicast_ = std::make_unique<MulticastChannels>(*this, wires_, arrivals_.size(), observer_);
  return *multicast_;
}

const Fabric::Events& Fabric::step() {
  events_.packets_sent.clear();
  events_.leaving.clear();
  deliver(after(0));
  events_.multicast = is_multicasting() ? &multicast_->step() : nullptr;
  inject();
  switch_flits();
  ++cycle_;
  return events_;
}

void Fabric::deliver(Arrivals& arrivals) {
  for (const auto& [head, input] : arrivals.heads) routers_.receive_head(input, head);
  for (FlitCount* const count : arrivals.counts) routers_.channels().add_to(*count);
  for (const Flit& flit : arrivals.leaving) events_.leaving.push_back(flit);
  on_wires_ -= arrivals.counts.size();
  arrivals.heads.clear();
  arrivals.counts.clear();
  arrivals.leaving.clear();
  if (observer_ != nullptr) show(arrivals);
}

void Fabric::show(Arrivals& arrivals) {
  for (const auto& [router, input, flit] : arrivals.observed_flits) {
    wake_order_->add_task(router);
    observer_->buffered(router, input, flit);
  }
  for (const auto& [router, output] : arrivals.observed_credits)
    observer_->credited(router, output);
  arrivals.observed_flits.clear();
  arrivals.observed_credits.clear();
}

void Fabric::inject() {
  if (observer_ != nullptr) {
    std::ranges::sort(senders_, {}, [&](NodeId node) {
      const auto [router, port] = routes_->graph().place_of(node);
      return std::pair(wake_order_->place_of(router), port);
    });
  }
  senders_.keep_if([&](NodeId node) { return inject(node); });
}

/// Sends a flit if it can, and says whether the node has more.
inline bool Fabric::inject(NodeId node) {
  const auto [router, port] = routes_->graph().place_of(node);
  if (events_.multicast != nullptr && (multicast_->taken(router).from_nodes & only(port)) != 0)
    return true;
  Injector& injector = injectors_[node.value];
  const auto injection = injector.step();
  if (!injection) return true;

  const Channel input{port, injection->vc};
  Arrivals& arrivals = after(latch_cycles + routes_->graph().end_of(router, port).cycles);
  const ChannelId id = routers_.channels().id_of(router, input);
  arrivals.counts.add(&routers_.channels().flits_in(id));
  ++on_wires_;
  if (injection->is_head) arrivals.heads.add(injection->flit, id);
  if (injection->flit.is_tail() && injection->vc != control_vc_)
    events_.packets_sent.push_back(node);
  if (observer_ != nullptr) [[unlikely]] {
    arrivals.observed_flits.push_back({router, input, injection->flit});
    if (!injector.holds_flits()) wake_order_->end_task(router);
  }
  return injector.holds_flits();
}

void Fabric::switch_flits() {
  SwitchPaths winners = routers_.allocate(observer_);
  if (events_.multicast != nullptr) {
    const auto lost = std::remove_if(winners.begin(), winners.end(), [&](const SwitchPath* it) {
      return (multicast_->taken(it->router).outputs & only(it->to.port)) != 0;
    });
    winners = {winners.begin(), lost};
  }
  if (observer_ != nullptr) {
    std::ranges::sort(winners, {}, [&](const SwitchPath* it) {
      return std::pair(wake_order_->place_of(it->router), it->out_port);
    });
  }

  pass_on(winners);
  if (observer_ != nullptr) {
    for (const SwitchPath* const it : winners) show(*it);
  }
  routers_.end_cycle(winners);
}

void Fabric::pass_on(SwitchPaths winners) {
  for (SwitchPath* const it : winners) {
    routers_.depart(*it);
    const Wire& in = wires_[it->in_port];
    Wire& out = wires_[it->out_port];
    ++out.words_out;
    after(in.credit_time).counts.add(in.peers_credits + it->from.vc);
    after(out.until_counted).counts.add(out.far_counts + it->to.vc);
  }
  on_wires_ += 2 * winners.size();

  const auto was_head = [](const SwitchPath& it) { return it.flits_left == it.head.behind; };
  for (const SwitchPath* const it : shortlist_.pick(winners, was_head)) {
    const Wire& out = wires_[it->out_port];
    if (out.end.is_link()) after(out.flight).heads.add(it->head, out.far_inputs + it->to.vc);
  }
  const auto ejects = [&](const SwitchPath& it) { return wires_[it.out_port].end.is_node(); };
  for (const SwitchPath* const it : shortlist_.pick(winners, ejects)) {
    const int cycles = wires_[it->out_port].end.cycles;
    (cycles == 1 ? events_.leaving : after(cycles - 1).leaving).push_back(it->last_departed());
  }
}

void Fabric::show(const SwitchPath& path) {
  const Flit flit = path.last_departed();
  const Wire& in = wires_[path.in_port];
  const Wire& out = wires_[path.out_port];
  wake_order_->end_task(path.router);
  observer_->switched(path.router, {flit, path.from, path.to}, Cycles{out.flight});
  if (in.end.is_link())
    after(in.credit_time)
        .observed_credits.push_back({in.end.peer, {in.end.peer_port, path.from.vc}});
  if (out.end.is_link()) {
    after(out.flight)
        .observed_flits.push_back({out.end.peer, {out.end.peer_port, path.to.vc}, flit});
  } else {
    after(out.until_counted).observed_credits.push_back({path.router, path.to});
  }
}

std::vector<HopCount> Fabric::hop_counts() const {
  const RouterGraph& graph = routes_->graph();
  std::vector<HopCount> counts;
  for (const RouterLink& link : graph.links()) {
    counts.push_back({NodeId{link.from}, NodeId{link.to}, link.port,
                      wires_[graph.index_of(link.from, link.port)].words_out});
  }
  return counts;
}

Cycles lone_control_time(const Routes& routes, NodeId from, NodeId to) {
  const RouterGraph& graph = routes.graph();
  const int router_cycles = routes.bus().router.cycles;
  // A router's cycles include the first of the link out of it.
  int cycles =
      latch_cycles + graph.cycles_to_router(from) + router_cycles - 1 + graph.cycles_to_router(to);
  if (routes.has_equal_links()) {
    cycles += routes.hops(from, to) * (router_cycles - 1 + routes.bus().link_cycles);
  } else {
    for (const int link : routes.link_cycles(from, to)) cycles += router_cycles - 1 + link;
  }
  return Cycles(cycles);
}

}  // namespace mpesim
