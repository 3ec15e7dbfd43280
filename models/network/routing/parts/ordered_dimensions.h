#pragma once

#include "models/network/routing.h"

namespace mpesim {

/// Finishes each dimension of a lattice before it begins the next.
///
/// On rings it has two classes. A packet keeps to the first until it crosses the link that wraps,
/// the dateline, and then to the second. It never gets to that dateline again, so no wait goes all
/// the way round.
class OrderedDimensions final : public Routing {
 public:
  enum class Order : std::uint8_t { first_to_last, last_to_first };

  OrderedDimensions(const RouterGraph& graph, Order order);

  NextChannels next(const Head& head) const override;

 private:
  const Lattice& lattice_;
  Order order_;
};

/// Asks a routing whose classes have been moved up by `first`. A head that is not in one of them
/// is new to it.
NextChannels next_in_classes(const Routing& routing, int first, Head head);

}  // namespace mpesim
