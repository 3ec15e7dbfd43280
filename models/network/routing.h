#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "models/core/bus_settings.h"

namespace mpesim {

/// A routing may divide each link's virtual channels into classes, to keep packets that could wait
/// for each other apart.
inline constexpr int max_vc_classes = 4;

/// All that a routing function knows of a packet at a router.
struct Head {
  int router = 0;
  int to = 0;                ///< The router of its destination.
  std::optional<Port> port;  ///< Where it came in. None, if it came from a node.
  int vc_class = 0;          ///< Of the channel that it came on, if it has a `port`.
  int via = no_router;       ///< A router that it has yet to visit, if the routing detours.

  bool has_arrived() const { return router == to && via == no_router; }

  /// The same packet, as if it were setting out from here.
  Head afresh() const { return {router, to}; }
};

/// For each class of channels, the output ports that a head may take in it.
using NextChannels = std::array<PortSet, max_vc_classes>;

constexpr NextChannels by_ports(PortSet ports, int vc_class = 0) {
  NextChannels next{};
  next[vc_class] = ports;
  return next;
}

/// The lowest that has a port. There must be one.
constexpr int first_class_of(const NextChannels& next) {
  int vc_class = 0;
  while (next[vc_class] == 0) ++vc_class;
  return vc_class;
}

/// How a router picks one of several next channels.
enum class Selection : std::uint8_t {
  none,      ///< There is only ever one.
  random,    ///< Once, and each as likely as the others.
  adaptive,  ///< In each cycle, of those that are free, the one whose port has the most room.
};

struct RoutingTraits {
  int classes = 1;
  Selection selection = Selection::none;

  /// Whether the last class is adaptive and the others are its escape. Those have one virtual
  /// channel each, and are taken only when no adaptive one is free.
  bool has_escape = false;
  /// Whether each packet goes by way of the router of a node that is drawn at random.
  bool detours = false;
  /// Whether it is known to reach every node of this graph and never to deadlock. The check takes
  /// time in the square of the routers, and is then spared.
  bool is_proven = false;
};

/// A routing function on one graph.
class Routing {
 public:
  virtual ~Routing() = default;

  /// The channels that a head may take. It has not arrived.
  virtual NextChannels next(const Head& head) const = 0;

  const RoutingTraits& traits() const { return traits_; }

 protected:
  explicit Routing(const RoutingTraits& traits) : traits_(traits) {}

 private:
  RoutingTraits traits_;
};

/// What a routing function is made from. All of it outlives the function.
struct RoutingContext {
  const RouterGraph& graph;
  const BusSettings& bus;
  /// The graph's default routing, for others to build on. It is null while that is being made.
  const Routing* basic = nullptr;
};

/// Thrown by a routing that does not apply to a graph. Its text ends the sentence "It needs ...".
struct RoutingNeeds : std::invalid_argument {
  using invalid_argument::invalid_argument;
};

/// A value of `bus.routing`.
struct RoutingKind {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Routing> (*make)(const RoutingContext& context);
};

template <class Function>
std::unique_ptr<Routing> make_routing(const RoutingContext& context) {
  return std::make_unique<Function>(context);
}

}  // namespace mpesim
