#pragma once

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "sim/reproduce/papers.h"
#include "sim/sweep/sweep.h"

namespace mpesim {

/// The results of a shipped config, with `sets` applied.
class Rows {
 public:
  Rows(const RunOptions& options, const std::string& config, const Names& sets = {})
      : rows_(run_for_rows(shipped_experiment(config, sets), options)) {}

  /// Of the first point that has all of `keys`. If that failed, it is NaN, which meets no claim.
  double at(const Json& keys, const std::string& column) const {
    for (const Json& row : rows_) {
      const auto has = [&](const auto& key) { return row.at(key.key()) == key.value(); };
      if (!std::all_of(keys.items().begin(), keys.items().end(), has)) continue;
      return row.at(column).is_null() ? NAN : row.at(column).get<double>();
    }
    throw std::logic_error("no point has " + dump(keys));
  }

 private:
  Json rows_;
};

inline Claim::Basis fitted_if(bool fitted) {
  return fitted ? Claim::Basis::fitted : Claim::Basis::held_out;
}

inline double percent_saved(double before, double after) { return 100 * (1 - after / before); }

/// A claim whose tolerance is in the figure's own unit, such as percentage points.
inline Claim within(double tolerance, Claim claim) {
  claim.tolerance = tolerance;
  claim.absolute = true;
  return claim;
}

/// Something that the paper says in words.
inline Claim statement(std::string what, bool holds, Claim::Basis basis = Claim::Basis::held_out) {
  return {std::move(what), basis, "yes", holds ? "yes" : "no"};
}

/// Shown, but not held to a tolerance. A note says why.
inline Claim ungated(Claim claim, bool is_ungated = true) {
  claim.gated = !is_ungated;
  return claim;
}

}  // namespace mpesim
