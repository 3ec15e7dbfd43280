#include "models/traffic/settings.h"

#include <algorithm>
#include <cmath>

namespace mpesim {
namespace {

template <class Row>
std::span<const Row> rows_from(NodeId node, const std::shared_ptr<const std::vector<Row>>& table) {
  if (!table) return {};
  return {std::ranges::lower_bound(*table, node, {}, &Row::from),
          std::ranges::upper_bound(*table, node, {}, &Row::from)};
}

}  // namespace

std::span<const Flow> TrafficSettings::flows_from(NodeId node) const {
  return rows_from(node, flows);
}

std::span<const TracedPacket> TrafficSettings::trace_from(NodeId node) const {
  return rows_from(node, trace);
}

Cycles TrafficSettings::when_made(const TracedPacket& packet) const {
  // A scale such as 1.1 has no exact binary form, and must still take cycle 33 to cycle 30.
  constexpr double slack = 1e-6;
  const double cycle = static_cast<double>(packet.born.value) / scale + slack;
  return Cycles{static_cast<std::uint64_t>(std::min(cycle, 0x1p63))};
}

double TrafficSettings::rate_of(NodeId node) const {
  if (!flows) return rate;
  double sum = 0;
  for (const Flow& flow : flows_from(node)) sum += flow.rate;
  return std::min(1.0, sum * scale);
}

double TrafficSettings::mean_words() const {
  if (packet_mix.empty()) return packet_words;
  double mean = 0;
  for (const auto& [words, share] : packet_mix) mean += share * words;
  return mean;
}

double TrafficSettings::variance_of_words() const {
  const double mean = mean_words();
  double variance = 0;
  for (const auto& [words, share] : packet_mix) variance += share * std::pow(words - mean, 2);
  return variance;
}

int TrafficSettings::most_words() const {
  if (packet_mix.empty()) return packet_words;
  return std::ranges::max(packet_mix, {}, &PacketSize::words).words;
}

}  // namespace mpesim
