#include "models/traffic/meter.h"

#include <algorithm>
#include <utility>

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
  nodes_[to.value].received_since_mark += words.value;
  if (is_traffic) nodes_[from.value].traffic_sent += within;
}

void Meter::packet_arrived(Cycles born, Cycles now) {
  if (covers(now - Cycles{1})) arrived_.add(now - born);
  if (!covers(born)) return;
  born_.add(now - born);
  last_arrival_ = now;
}

void Meter::close(const std::vector<HopCount>& hops, std::uint64_t packets) {
  for (std::size_t link = 0; link < hops.size(); ++link) {
    hops_[link].words = hops[link].words - hops_[link].words;
  }
  offered_packets_ = packets;
  closed_ = true;
}

void Meter::close(const std::vector<HopCount>& hops, std::uint64_t packets, Cycles lag) {
  close(hops, packets);
  const bool falls_short = 100 * accepted_words() < 97 * packets * packet_words_;
  const bool fills_buffers = packets > accepted_words() / packet_words_ + 8 * nodes_.size();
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
  TrafficReport report{.saturated = verdict.saturated,
                       .cycles = verdict.saturated ? end_ : std::max(end_, last_arrival_),
                       .packets = latencies.count(),
                       .latency = latencies.summary(),
                       .offered_rate = a_cycle(offered_packets_ * packet_words_) / machine.nodes,
                       .accepted_rate = a_cycle(accepted_words()) / machine.nodes,
                       .least_node_rate = a_cycle(
                           std::ranges::min(nodes_, {}, &NodeWords::traffic_sent).traffic_sent),
                       .links = links(machine.bus),
                       .backlog = verdict};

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
