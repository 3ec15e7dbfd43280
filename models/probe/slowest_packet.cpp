#include "models/probe/slowest_packet.h"

namespace mpesim {

void SlowestPacket::add(Cycles now, const RouterStep& step) {
  using enum RouterStep::Kind;
  const RoutedPacket& packet = step.packet;
  if (step.kind == credit || packet.kind != kind_ || packet.offered < begin_ ||
      packet.offered >= end_) {
    return;
  }
  if (step.kind == buffer) {
    if (step.flit != 0) return;
    Itinerary& itinerary = under_way_[packet.number].itinerary;
    itinerary.packet = packet;
    itinerary.stops.push_back({.router = step.router, .input = step.input, .buffered = now});
    return;
  }

  auto& [itinerary, left_by_tail] = under_way_.at(packet.number);
  if (step.kind == allocate) {
    itinerary.stops.back().output = step.output;
    itinerary.stops.back().allocated = now;
    return;
  }
  if (step.flit == 0) itinerary.stops.back().switched = now;
  if (!step.is_tail()) return;
  itinerary.stops.at(left_by_tail++).tail_switched = now;
  if (!step.ejects) return;
  itinerary.arrived = now + step.flight;
  if (!slowest_ || itinerary.length() > slowest_->length()) slowest_ = std::move(itinerary);
  under_way_.erase(packet.number);
}

}  // namespace mpesim
