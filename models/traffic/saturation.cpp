#include "models/traffic/saturation.h"

#include <algorithm>
#include <cmath>

#include "models/network/routes.h"

namespace mpesim {
namespace {

constexpr std::uint64_t samples_in_window = 16;
constexpr int fewest_samples = 8;
constexpr Cycles shortest_extension{16};

/// A stable verdict rules out a load of this many times what a link can carry.
constexpr double overload = 1.05;

// In standard deviations.
constexpr double growth_beyond_doubt = 3;
constexpr double growth_of_no_concern = 1;
constexpr double margin_of_load = 4;

/// After this many bursts' time, that overload is eight standard deviations of a full link's words.
constexpr double most_bursts = 25'600;
/// Or this many times a packet's journey, if that is longer.
constexpr double most_journeys = 20;
/// With fewer, a single burst could pass for an overload.
constexpr double fewest_bursts_to_guess = 10;

/// The host's work on a test that goes on, in hops of a word: some seconds.
constexpr double most_work = 0x1p26;
constexpr double work_of_packet = 4;
constexpr double work_of_idle_node_cycle = 0x1p-8;

double real(Cycles cycles) { return static_cast<double>(cycles.value); }

double burst_words_of(const TrafficSettings& settings, double rate) {
  const double mean = settings.mean_words();
  const double idle = 1 - rate;
  const double packets =
      settings.injection == Injection::bursty ? (2 * settings.burst_packets - 1) * idle * idle : 1;
  return mean * std::max(1.0, packets) + settings.variance_of_words() / mean;
}

Cycles crossing_of(const Machine& machine, int packet_words) {
  const BusSettings& bus = machine.bus;
  if (!bus.kind().reads.routers) return Cycles(packet_words) * 2;
  const Grid grid = bus.grid(machine.nodes);
  const auto routes = routes_of(bus, machine.nodes);
  const int stages = std::max(grid.columns + grid.rows, routes->ample_hops()) +
                     packet_words / bus.router.buffer_words;
  return (Cycles(stages) * (bus.router.cycles + 2 * (routes->slowest_link() - 1)) +
          Cycles(packet_words)) *
         2;
}

}  // namespace

SaturationTest::SaturationTest(const TrafficSettings& settings, const Machine& machine,
                               Cycles begin)
    : settings_(settings),
      begin_(begin),
      mean_words_(settings.mean_words()),
      crossing_(crossing_of(machine, settings.most_words())),
      filling_(real(saturating_sub(crossing_, begin))),
      sources_(machine.nodes) {
  double least_rate = 1;  // The quietest sender is the most bursty.
  for (NodeId node; Source & source : sources_) {
    source.rate = settings.rate_of(node);
    total_rate_ += source.rate;
    if (source.rate > 0) least_rate = std::min(least_rate, source.rate);
    ++node.value;
  }
  burst_words_ = burst_words_of(settings, least_rate);
}

void SaturationTest::Series::add(double words, double interval) {
  if (interval == 0) first = last = words;
  const double step = words - last;
  squared_steps += step * step;
  steps_by_interval += step * interval;
  last = words;
}

void SaturationTest::add_sample(Cycles now, std::span<const SourceState> sources,
                                Cycles longest_latency) {
  const double interval = real(now - begin_ - watched_);
  watched_ = now - begin_;
  ++samples_;
  squared_intervals_ += interval * interval;
  longest_wait_ = longest_latency;

  double total = 0;
  for (std::size_t node = 0; node < sources.size(); ++node) {
    const SourceState& state = sources[node];
    Source& source = sources_[node];
    // A source does not draw the packets of its queue until they leave, so its lag stands for them.
    const double words =
        source.rate * real(state.lag) + mean_words_ * static_cast<double>(state.packets_under_way);
    source.backlog.add(words, interval);
    if (interval == 0) source.first = state;
    source.last = state;
    total += words;
    longest_wait_ = std::max(longest_wait_, state.lag);
  }
  total_.add(total, interval);
  if (interval == 0) first_wait_ = longest_wait_;
}

Cycles SaturationTest::interval() const {
  const Cycles left = saturating_sub(settings_.warmup + settings_.measure, begin_ + watched_);
  if (left == Cycles{})
    return std::max(shortest_extension, Cycles{watched_.value / samples_in_window});
  return std::min(left, Cycles{(settings_.measure.value - 1) / samples_in_window + 1});
}

/// The standard deviation of the words that sources of this total rate have made.
double SaturationTest::noise_in_words(double rate) const {
  return std::sqrt(burst_words_ * rate * cycles());
}

/// The standard deviation of a backlog's growth, going by its own steps.
double SaturationTest::scatter_of(const Series& backlog) const {
  const double slope = backlog.growth() / cycles();
  const double squares = backlog.squared_steps - 2 * slope * backlog.steps_by_interval +
                         slope * slope * squared_intervals_;
  return std::sqrt(std::max(0.0, squares));
}

double SaturationTest::busy_share(const Source& source) const {
  return real(source.last.busy - source.first.busy) / cycles();
}

// A queue that is loaded to exactly its capacity wanders upwards, by about the noise of its input.
SaturationTest::Growth SaturationTest::growth_of(const Source& source) const {
  const double noise = noise_in_words(source.rate);
  return {source.backlog.growth(), noise + source.rate * filling_,
          std::max({noise, burst_words_, scatter_of(source.backlog)})};
}

// Only busy sources wander, and each word a cycle of theirs may be queueing for a link of its own.
SaturationTest::Growth SaturationTest::total_growth() const {
  double busy_rate = 0;
  for (const Source& source : sources_) busy_rate += source.rate * busy_share(source);
  const double noise = noise_in_words(std::max(busy_rate, std::min(1.0, total_rate_)));
  return {total_.growth(), noise * std::sqrt(std::max(1.0, busy_rate)) + total_rate_ * filling_,
          std::max({noise, burst_words_, scatter_of(total_)})};
}

/// Of the whole backlog, unless only that of some source has grown beyond doubt.
SaturationVerdict SaturationTest::clearest_growth() const {
  const auto verdict_on = [&](const Growth& growth, double deviations, std::optional<NodeId> node) {
    const double limit = growth.limit(deviations);
    return SaturationVerdict{growth.words > limit, true, watched_, growth.words, limit, node};
  };
  SaturationVerdict clearest = verdict_on(total_growth(), growth_beyond_doubt, {});
  if (clearest.saturated) return clearest;

  // The more sources there are, the further the worst of them strays by chance.
  const double deviations =
      std::sqrt(growth_beyond_doubt * growth_beyond_doubt + 2 * std::log(sources_.size()));
  for (NodeId node; const Source& source : sources_) {
    const SaturationVerdict own = verdict_on(growth_of(source), deviations, node);
    if (own.saturated && (!clearest.saturated || own.growth > clearest.growth)) clearest = own;
    ++node.value;
  }
  return clearest;
}

/// The load on the busiest link or source, as a share of what it can carry, if chance has hidden
/// this many standard deviations of it. What is still waiting counts as if it all needed that one.
double SaturationTest::peak_load(const Carried& carried, double deviations) const {
  double peak =
      carried.peak_use + deviations * noise_in_words(std::min(1.0, total_rate_)) / cycles();
  for (const Source& source : sources_) {
    const double bursts = std::max(1.0, source.packets_sent() * mean_words_ / burst_words_);
    // Sources that share a link are busy together, and the busiest has had bad luck already.
    peak = std::max(peak, busy_share(source) * (1 + deviations / 2 / std::sqrt(bursts)));
  }
  return peak + (real(longest_wait_) + filling_) / cycles();
}

bool SaturationTest::is_exhausted(const Carried& carried) const {
  if (watched_ < settings_.measure * 2) return false;
  double work = static_cast<double>(carried.hop_words);
  for (const Source& source : sources_) {
    work += work_of_packet * source.packets_sent() + work_of_idle_node_cycle * cycles();
  }
  return work >= most_work || watched_ >= max_traffic_phase ||
         cycles() >= std::max(most_bursts * burst_words_,
                              most_journeys * real(std::max(crossing_, first_wait_)));
}

std::optional<SaturationVerdict> SaturationTest::verdict(const Carried& carried) const {
  if (samples_ < fewest_samples) return std::nullopt;
  SaturationVerdict verdict = clearest_growth();
  if (verdict.saturated) return verdict;
  const Growth total = total_growth();
  if (total.words <= total.limit(growth_of_no_concern) &&
      peak_load(carried, margin_of_load) < overload) {
    return verdict;
  }
  if (!is_exhausted(carried)) return std::nullopt;

  verdict.is_certain = false;
  verdict.saturated = peak_load(carried, 0) >= 1 && total.words > total_rate_ * real(crossing_) &&
                      cycles() >= fewest_bursts_to_guess * burst_words_;
  return verdict;
}

}  // namespace mpesim
