// What theory says that a routing puts on each link (Dally and Towles, 2004, chapter 3).
#pragma once

#include <vector>

#include "models/network/routes.h"

namespace mpesim {

/// The words a cycle that the nodes send to each other, on average.
struct Demand {
  struct Stream {
    NodeId from;
    NodeId to;
    double rate = 0;
  };

  std::vector<Stream> streams;
  double uniform_rate = 0;  ///< What each node spreads evenly over all nodes, besides those.
};

/// The words a cycle that the demand puts on the busiest link, counting the nodes' own. No network
/// carries the demand if that is above 1.
///
/// It is exact for an oblivious routing. For an adaptive one it is a load that no choice among its
/// routes can get below, though there may be none that gets down to it.
double peak_link_load(const Routes& routes, const Demand& demand);

}  // namespace mpesim
