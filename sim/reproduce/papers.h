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
    fitted,    ///< A parameter or a rule was chosen with it, so meeting it validates nothing.
    held_out,  ///< None was.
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
  /// What its points simulate, and so what its figures can be evidence of.
  enum class Part : std::uint8_t {
    engines,  ///< Messages pass through the MPEs.
    network,  ///< Packets cross the interconnect, and the MPEs are idle.
    cores,    ///< Threads share memory, and nothing is sent.
  };

  std::string_view name;
  std::string_view citation;
  Part part;
  Reproduction (*reproduce)(const RunOptions&);
  std::span<const std::string_view> figures;  ///< The shipped configs that draw its main figures.
};

std::span<const Paper> papers();

/// A shipped config, even where a file has its name, with `sets` applied.
Experiment shipped_experiment(const std::string& name, const Names& sets = {});

}  // namespace mpesim
