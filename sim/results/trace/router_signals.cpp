#include "sim/results/trace/router_signals.h"

#include <fmt/core.h>

#include <array>
#include <istream>

#include "sim/results/trace/cells.h"

namespace mpesim::trace {
namespace {

/// One side of a step. Its port is empty if the step has none.
struct ChannelCells {
  std::string port;
  int vc;
  int count;  // Of flits or of credits.
};

ChannelCells take_channel(Cells& cells) {
  return {std::string(cells.text()), cells.number_or(0), cells.number_or(0)};
}

void add_step(std::map<RouterSignal, Wave>& waves, std::string_view row) {
  using enum RouterSignal::Kind;
  Cells cells(row);
  const auto cycle = cells.number_or<Cycle>(0);
  const int router = cells.number_or(0);
  const std::string_view step = cells.text();
  const ChannelCells in = take_channel(cells);
  const ChannelCells out = take_channel(cells);
  const std::string_view number = cells.text();
  cells.skip(3);
  const int flit = cells.number_or(0);
  const bool is_tail = flit + 1 == cells.number_or(0);

  const auto input = [&](RouterSignal::Kind kind) -> Wave& {
    return waves[{router, in.port, in.vc, kind}];
  };
  // A flit or a credit arrives as a cycle begins. What is won in a cycle shows in the next.
  const Cycle from = step == "buffer" || step == "credit" ? cycle : cycle + 1;
  if (!in.port.empty()) input(flits)[from] = std::to_string(in.count);
  if (!out.port.empty())
    waves[{router, out.port, out.vc, credits}][from] = std::to_string(out.count);
  if (step == "credit" || (step == "buffer" && in.count > 1)) return;

  const bool holds_channel = step == "buffer" ? flit > 0 : step == "allocate" || !is_tail;
  const char* const awaited = holds_channel ? "switch_allocation" : "vc_allocation";
  input(stage)[from] = in.count == 0 ? "idle" : awaited;
  input(packet)[from] = holds_channel ? number : "";
}

}  // namespace

std::string RouterSignal::name() const {
  constexpr std::array names{"stage", "packet", "flits", "credits"};
  return fmt::format("vc{}_{}", vc, names.at(static_cast<std::size_t>(kind)));
}

RouterSignals router_signals_in(std::istream& csv, Cycle last) {
  RouterSignals signals{.end = last + 1};
  std::string row;
  std::getline(csv, row);
  while (std::getline(csv, row)) add_step(signals.waves, row);
  for (auto& [signal, wave] : signals.waves) {
    wave.erase(signals.end);
    for (auto change = wave.begin(); change != wave.end();) {
      const bool repeats = change != wave.begin() && std::prev(change)->second == change->second;
      change = repeats ? wave.erase(change) : std::next(change);
    }
  }
  return signals;
}

}  // namespace mpesim::trace
