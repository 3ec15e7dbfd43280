#pragma once

#include <memory>
#include <set>
#include <vector>

#include "models/bus/network/routers.h"
#include "models/core/topology.h"

namespace mpesim {

/// One router of a grid, with nothing joined to it, for a test bench to drive.
class Router {
 public:
  Router(const Grid& grid, NodeId node, const RouterSettings& settings);

  /// Puts a flit in an input buffer. The sender must have held a credit for it.
  void receive(Channel input, Flit flit);

  /// The buffer at the far end of an output channel has room for one more flit.
  void credit(Channel output) { ++routers_.channels().credits(id_of(output)); }

  bool holds_flits() const { return flits_ > 0; }

  /// Runs one cycle, and adds the flits that leave, at most one for each input and each output.
  void step(std::vector<Departure>& departures);

 private:
  ChannelId id_of(Channel channel) const { return routers_.channels().id_of(number_, channel); }

  std::shared_ptr<const Routes> routes_;
  int number_;
  Headers headers_;
  Routers routers_;
  std::set<ChannelId> amid_packet_;  // The inputs that have had a head, and not its tail.
  int flits_ = 0;
};

}  // namespace mpesim
