#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/sweep/worker.h"

namespace mpesim {

/// One published figure, beside what the simulation gives.
struct Claim {
  enum class Basis : std::uint8_t {
    fitted,    ///< A parameter was chosen to meet it, so meeting it validates nothing.
    held_out,  ///< No parameter was chosen with it.
  };

  std::string what;
  Basis basis;
  Json published;  ///< A number; or text, which must match exactly.
  Json simulated;
  double tolerance = 0;
  bool absolute = false;  ///< Whether errors are in the figure's own unit, or shares of it.
  bool gated = true;      ///< Whether it must hold, or is only shown.

  /// Null unless both are numbers.
  Json error() const;
  bool holds() const;
};

struct Reproduction {
  std::vector<Claim> claims;
  Names notes;  ///< What does not reproduce, and why.
};

struct Paper {
  std::string_view name;
  std::string_view citation;
  Reproduction (*reproduce)(const RunOptions&);
  std::span<const std::string_view> figures;  ///< The shipped configs that draw its main figures.
};

std::span<const Paper> papers();

/// A shipped config, even where a file has its name, with `sets` applied.
Experiment shipped_experiment(const std::string& name, const Names& sets = {});

}  // namespace mpesim
