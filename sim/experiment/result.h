#pragma once

#include <string>
#include <utility>

#include "models/core/verdict.h"
#include "sim/common/text.h"
#include "sim/results/tables/finished_point.h"

namespace mpesim {

/// What one simulation gave.
struct Result {
  Outcome outcome = Outcome::ok;
  Cycles cycles;
  double clock_hz = 0;
  Row figures;         ///< For the columns that follow the time and the speed-up.
  std::string reason;  ///< Why it failed.
  Json explanation;    ///< Only if that was asked for.
  Details details;     ///< Likewise.
  bool repeatable = true;
  std::string warning;  ///< Why it should be taken with care, and the remedy.
};

inline constexpr const char* memory_remedy =
    "set `data: false`, use fewer nodes or smaller messages, or lower --jobs or --memory so that "
    "fewer points run at once";

/// Of a point that the host cut short, which another try might finish.
inline Result host_failure(Outcome outcome, std::string reason) {
  return {.outcome = outcome, .reason = std::move(reason), .repeatable = false};
}

}  // namespace mpesim
