#include "models/traffic/births.h"

namespace mpesim {

Births::Births(const TrafficSettings& settings, Random random, NodeId node)
    : settings_(&settings),
      random_(random),
      rate_(settings.rate_of(node)),
      mean_words_(settings.mean_words()),
      trace_(settings.trace_from(node)) {
  if (settings.trace) {
    take_from_trace();
    return;
  }
  if (rate_ == 0) {
    next_ = Cycles::max();
    return;
  }
  next_ = is_bursty() ? gap_between_bursts() : gap_between_packets();
  words_ = draw_words();
}

void Births::pop() {
  if (settings_->trace) {
    take_from_trace();
    return;
  }
  if (is_bursty()) {
    // A burst's packets follow one another at the link's full rate.
    next_ += Cycles(words_);
    if (draw_fraction(random_) * settings_->burst_packets <= 1) next_ += gap_between_bursts();
  } else {
    next_ += Cycles{1} + gap_between_packets();
  }
  words_ = draw_words();
}

Cycles Births::gap_between_bursts() {
  const double burst_words = settings_->burst_packets * mean_words_;
  const double mean_gap = burst_words * (1 / rate_ - 1);
  return draw_wait(random_, 1 / (1 + mean_gap));
}

int Births::draw_words() {
  const std::vector<PacketSize>& mix = settings_->packet_mix;
  if (mix.empty()) return settings_->packet_words;
  double left = mix.size() > 1 ? draw_fraction(random_) : 0;
  for (const auto& [words, share] : mix) {
    if ((left -= share) <= 0) return words;
  }
  return mix.back().words;
}

void Births::take_from_trace() {
  if (trace_.empty()) {
    next_ = Cycles::max();
    return;
  }
  const TracedPacket& packet = trace_.front();
  trace_ = trace_.subspan(1);
  next_ = settings_->when_made(packet);
  words_ = packet.words != 0 ? packet.words : draw_words();
}

}  // namespace mpesim
