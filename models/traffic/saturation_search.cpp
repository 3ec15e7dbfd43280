#include "models/traffic/saturation_search.h"

namespace mpesim {

SaturationBracket find_saturation(const std::function<bool(double load)>& is_carried) {
  constexpr double tolerance = 0.01;
  constexpr double least_load = 1e-6;
  SaturationBracket ends;
  while (ends.saturated - ends.carried > tolerance * ends.saturated &&
         ends.saturated > least_load) {
    const double middle = (ends.carried + ends.saturated) / 2;
    (is_carried(middle) ? ends.carried : ends.saturated) = middle;
  }
  // A full load is the slowest to simulate, so it is tried only if all the others were carried.
  if (ends.saturated == 1 && is_carried(1)) ends.carried = 1;
  return ends;
}

}  // namespace mpesim
