#include "models/traffic/meter.h"

#include <algorithm>

namespace mpesim {

Meter::Meter(const TrafficSettings& settings, int nodes)
    : begin_(settings.warmup),
      end_(settings.warmup + settings.measure),
      packet_words_(settings.packet_words),
      nodes_(nodes) {}

void Meter::words_moved(NodeId from, NodeId to, Cycles words, Cycles done, bool is_traffic) {
  const Cycles first = std::max(saturating_sub(done, words), begin_);
  const std::uint64_t within = saturating_sub(std::min(done, end_), first).value;
  nodes_[from.value].sent += within;
  nodes_[to.value].received += within;
  if (is_traffic) nodes_[from.value].traffic_sent += within;
}

void Meter::packet_arrived(Cycles born, Cycles now) {
  if (complete()) return;
  if (covers(now - Cycles{1})) arrived_.add(now - born);
  if (!covers(born)) return;
  born_.add(now - born);
  last_arrival_ = now;
}

void Meter::close(const std::vector<HopCount>& hops, std::uint64_t packets, Cycles lag) {
  for (std::size_t link = 0; link < hops.size(); ++link) {
    hops_[link].words = hops[link].words - hops_[link].words;
  }
  offered_packets_ = packets;
  closed_ = true;

  // Of a few packets, 3% may just be on their way. So a source must also have fallen behind,
  // unless deep buffers have taken in its backlog.
  constexpr std::uint64_t most_on_their_way = 8;  // For each node.
  const bool falls_short = 100 * accepted_words() < 97 * packets * packet_words_;
  const bool fills_buffers =
      packets > accepted_words() / packet_words_ + most_on_their_way * nodes_.size();
  saturated_ = falls_short && (lag * 100 > end_ - begin_ || fills_buffers);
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
  const Latencies& latencies = saturated_ ? arrived_ : born_;
  TrafficReport report{.saturated = saturated_,
                       .cycles = std::max(end_, last_arrival_),
                       .packets = latencies.count(),
                       .latency = latencies.summary(),
                       .offered_rate = a_cycle(offered_packets_ * packet_words_) / machine.nodes,
                       .accepted_rate = a_cycle(accepted_words()) / machine.nodes,
                       .least_node_rate = a_cycle(
                           std::ranges::min(nodes_, {}, &NodeWords::traffic_sent).traffic_sent),
                       .links = links(machine.bus)};

  double mean_square = 0;
  for (const NodeWords& node : nodes_) {
    mean_square += a_cycle(node.traffic_sent) * a_cycle(node.traffic_sent) / machine.nodes;
  }
  if (mean_square > 0) report.fairness = report.accepted_rate * report.accepted_rate / mean_square;
  return report;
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
