#include "models/traffic/meter.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace mpesim {

Meter::Meter(const TrafficSettings& settings, int nodes)
    : settings_(settings),
      begin_(settings.warmup),
      end_(settings.trace ? Cycles::max() : settings.warmup + settings.measure),
      nodes_(nodes),
      flows_(settings.flows ? settings.flows->size() : 0) {}

void Meter::words_moved(NodeId from, NodeId to, Cycles words, Cycles done, bool is_traffic) {
  if (closed_ && settings_.trace) return;
  const Cycles first = std::max(saturating_sub(done, words), begin_);
  const std::uint64_t within = saturating_sub(std::min(done, end_), first).value;
  nodes_[from.value].sent += within;
  nodes_[to.value].received += within;
  nodes_[to.value].received_since_mark += words.value;
  nodes_[from.value].sending_until = nodes_[to.value].receiving_until = done;
  if (is_traffic) nodes_[from.value].traffic_sent += within;
}

void Meter::Tally::add(const ArrivedPacket& packet, Cycles now) {
  ++packets;
  words += packet.words;
  hops += packet.hops;
  latency += now - packet.born;
  at_source += packet.offered - packet.born;
}

Meter::Tallies& Meter::tallies_of_flow(NodeId from, NodeId to) {
  const std::span<const Flow> flows = settings_.flows_from(from);
  return flows_[&*std::ranges::lower_bound(flows, to, {}, &Flow::to) - settings_.flows->data()];
}

void Meter::packet_arrived(const ArrivedPacket& packet, Cycles now) {
  const auto count_in = [&](Latencies& latencies, Tally Tallies::*tally) {
    latencies.add(now - packet.born);
    (all_.*tally).add(packet, now);
    if (settings_.flows) (tallies_of_flow(packet.from, packet.to).*tally).add(packet, now);
  };
  if (covers(now - Cycles{1})) count_in(arrived_, &Tallies::arrived);
  if (!covers(packet.born)) return;
  count_in(born_, &Tallies::born);
  last_arrival_ = now;
  last_birth_ = std::max(last_birth_, packet.born);
}

void Meter::close(const std::vector<HopCount>& hops, Offered offered) {
  for (std::size_t link = 0; link < hops.size(); ++link) {
    hops_[link].words = hops[link].words - hops_[link].words;
  }
  offered_ = offered;
  closed_ = true;
}

void Meter::close(const std::vector<HopCount>& hops, std::uint64_t packets) {
  close(hops, Offered{packets, packets * settings_.packet_words});
}

void Meter::close_trace(const std::vector<HopCount>& hops) {
  end_ = last_arrival_;
  // An engine's burst was counted whole as it began, when the end was not known.
  for (NodeWords& node : nodes_) {
    node.sent -= saturating_sub(node.sending_until, end_).value;
    node.received -= saturating_sub(node.receiving_until, end_).value;
  }
  close(hops, Offered{all_.born.packets, all_.born.words});
  conclude({});
}

void Meter::close(const std::vector<HopCount>& hops, std::uint64_t packets, Cycles lag) {
  close(hops, Offered{packets, packets * settings_.packet_words});
  const bool falls_short = 100 * accepted_words() < 97 * offered_.words;
  const bool fills_buffers =
      packets > accepted_words() / settings_.packet_words + 8 * nodes_.size();
  conclude({.saturated = falls_short && (lag * 100 > end_ - begin_ || fills_buffers),
            .is_certain = false,
            .watched = end_ - begin_});
}

void Meter::mark(std::vector<HopCount> hops, Cycles now) {
  hops_at_mark_ = std::move(hops);
  mark_ = now;
  for (NodeWords& node : nodes_) node.received_since_mark = 0;
}

Carried Meter::carried(const BusSettings& settings, const std::vector<HopCount>& hops,
                       Cycles now) const {
  std::uint64_t most = 0;
  std::uint64_t received = 0;
  for (const NodeWords& node : nodes_) {
    most = std::max(most, node.received_since_mark);
    received += node.received_since_mark;
  }
  if (settings.is_bus()) most = std::max(most, received / settings.lanes_in_use());

  std::uint64_t hop_words = 0;
  for (std::size_t link = 0; link < hops.size(); ++link) {
    const std::uint64_t words = hops[link].words - hops_at_mark_[link].words;
    most = std::max(most, words);
    hop_words += words;
  }
  return {static_cast<double>(most) / static_cast<double>((now - mark_).value), hop_words};
}

double Meter::a_cycle(std::uint64_t words) const {
  return static_cast<double>(words) / static_cast<double>((end_ - begin_).value);
}

std::uint64_t Meter::accepted_words() const {
  std::uint64_t words = 0;
  for (const NodeWords& node : nodes_) words += node.traffic_sent;
  return words;
}

TrafficReport Meter::report(const Machine& machine) const {
  const SaturationVerdict verdict = verdict_.value_or(SaturationVerdict{});
  const Latencies& latencies = verdict.saturated ? arrived_ : born_;
  const Tally& tally = verdict.saturated ? all_.arrived : all_.born;
  const Cycles offering = settings_.trace ? last_birth_ + Cycles{1} : end_ - begin_;
  TrafficReport report{.saturated = verdict.saturated,
                       .cycles = verdict.saturated ? end_ : std::max(end_, last_arrival_),
                       .packets = latencies.count(),
                       .latency = latencies.summary(),
                       .offered_rate = static_cast<double>(offered_.words) /
                                       static_cast<double>(offering.value) / machine.nodes,
                       .accepted_rate = a_cycle(accepted_words()) / machine.nodes,
                       .links = links(machine.bus),
                       .backlog = verdict};
  if (report.latency) report.latency->at_source = tally.mean(tally.at_source.value);
  if (report.latency && machine.bus.is_network()) report.hops = tally.mean(tally.hops);
  add_senders(report);
  add_flows(report);
  return report;
}

void Meter::add_senders(TrafficReport& report) const {
  std::vector<double> accepted;
  std::vector<double> served;  // Where senders offer different loads, as a share of its own.
  for (NodeId node; const NodeWords& words : nodes_) {
    const double offered = settings_.flows ? settings_.rate_of(node) : 1;
    if (settings_.trace ? words.traffic_sent > 0 : offered > 0) {
      accepted.push_back(a_cycle(words.traffic_sent));
      served.push_back(accepted.back() / offered);
    }
    ++node.value;
  }
  if (accepted.empty()) return;
  report.least_node_rate = std::ranges::min(accepted);
  if (settings_.trace) return;  // All of it arrives, whoever is favoured.

  const auto senders = static_cast<double>(served.size());
  const double mean = settings_.flows ? std::accumulate(served.begin(), served.end(), 0.0) / senders
                                      : report.accepted_rate;
  double mean_square = 0;
  for (const double it : served) mean_square += it * it / senders;
  if (mean_square > 0) report.fairness = mean * mean / mean_square;
}

void Meter::add_flows(TrafficReport& report) const {
  for (std::size_t place = 0; const auto& [born, arrived] : flows_) {
    const auto& [from, to, rate] = (*settings_.flows)[place++];
    const Tally& tally = report.saturated ? arrived : born;
    report.flows.push_back({from, to, rate * settings_.scale, a_cycle(arrived.words)});
    if (tally.packets > 0) report.flows.back().mean_latency = tally.mean(tally.latency.value);
  }
}

std::vector<LinkUse> Meter::links(const BusSettings& settings) const {
  using enum LinkUse::Kind;
  std::vector<LinkUse> links;
  std::uint64_t all_words = 0;
  for (NodeId node; const NodeWords& words : nodes_) {
    links.push_back({transmit, node, node, local, a_cycle(words.sent)});
    links.push_back({receive, node, node, local, a_cycle(words.received)});
    all_words += words.sent;
    ++node.value;
  }
  for (const HopCount& it : hops_)
    links.push_back({hop, it.from, it.to, it.port, a_cycle(it.words)});
  if (settings.is_bus()) {
    links.push_back({.kind = bus, .use = a_cycle(all_words) / settings.lanes_in_use()});
  }
  return links;
}

}  // namespace mpesim
