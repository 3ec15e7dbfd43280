#pragma once

#include <functional>

namespace mpesim {

/// The loads on either side of saturation, as shares of the most that could be offered.
struct SaturationBracket {
  double carried = 0;
  double saturated = 1;  ///< It is `carried` too, if nothing saturates.
};

/// Bisects the loads from 0 to 1, until the two ends are within 1% of each other. If a load of a
/// millionth is not carried, it gives up, and `carried` is 0.
SaturationBracket find_saturation(const std::function<bool(double load)>& is_carried);

}  // namespace mpesim
