#pragma once

#include <compare>
#include <iosfwd>
#include <map>
#include <string>

#include "sim/results/trace/event.h"

namespace mpesim::trace {

/// One thing that is known of one virtual channel of a router.
struct RouterSignal {
  enum class Kind : std::uint8_t {
    stage,    ///< Of an input: "idle", "vc_allocation" or "switch_allocation".
    packet,   ///< The number of the one at the front of an input, once it has its channel.
    flits,    ///< In an input's buffer.
    credits,  ///< Of an output.
  };

  int router = 0;
  std::string port;
  int vc = 0;
  Kind kind = Kind::stage;

  /// Such as "vc2_credits".
  std::string name() const;

  // NOLINTNEXTLINE(readability-implicit-bool-conversion): it is in the generated code.
  auto operator<=>(const RouterSignal&) const = default;
};

/// The values that a signal takes, by the cycle from which each holds. An empty one is none.
using Wave = std::map<Cycle, std::string>;

/// Those signals that change in a window of a run. None is known before its first change.
struct RouterSignals {
  std::map<RouterSignal, Wave> waves;
  Cycle end = 0;  ///< The first cycle after the window.
};

/// From the text of routers.csv, whose window ends with cycle `last`.
RouterSignals router_signals_in(std::istream& csv, Cycle last);

}  // namespace mpesim::trace
