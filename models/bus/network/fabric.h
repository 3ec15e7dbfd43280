#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "models/bus/network/injector.h"
#include "models/bus/network/multicast_channels.h"
#include "models/bus/network/router.h"
#include "models/bus/network/wake_order.h"

namespace mpesim {

/// The routers of a network and the wires between them, cycle by cycle. It spends time only on
/// flits that are under way, and knows nothing of SystemC.
class Fabric {
 public:
  /// What a cycle means for the nodes.
  struct Events {
    std::vector<NodeId> packets_sent;  ///< Nodes whose data packet's tail has entered the link.
    std::vector<Flit> leaving;         ///< Flits that will have reached their node after `flight`.
    const MulticastChannels::Events* multicast = nullptr;  ///< If those channels were in use.
  };

  /// `seed` is for routings that draw.
  explicit Fabric(std::shared_ptr<const Routes> routes, std::uint64_t seed = 1);
  Fabric(const Grid& grid, const RouterSettings& settings) : Fabric(routes_of(grid, settings)) {}
  Fabric(const Fabric&) = delete;
  Fabric& operator=(const Fabric&) = delete;

  const Routes& routes() const { return *routes_; }
  const Routers& routers() const { return routers_; }

  bool is_sending(NodeId node) const { return injectors_[node.value].holds_flits(); }

  const Header& header_of(const Flit& flit) const { return headers_[flit.packet]; }

  /// Call it before anything is sent.
  void observe(FabricObserver* observer);

  /// A node has one packet under way at a time, until `packets_sent` lists it. Packets are named
  /// by small numbers, and one may be used again once its tail is `leaving`.
  void send_packet(NodeId from, NodeId to, std::uint32_t packet, int words);
  void send_control(NodeId from, NodeId to, std::uint32_t packet);

  /// They are built when they are first asked for, and cost nothing while they are idle.
  MulticastChannels& multicast();

  /// Runs the next cycle.
  const Events& step();

  /// Whether no flit or credit is on its way, so that cycles may pass without a step.
  bool idle() const {
    return senders_.empty() && on_wires_ == 0 && !routers_.hold_packets() && !is_multicasting();
  }

  /// From winning a switch to being in the next buffer, over a link of one cycle.
  Cycles flight() const { return Cycles{flight_}; }

  /// From when a tail is `leaving` until its node is shown it. A control message is there once it
  /// has crossed the last link; a packet's last word is shown as it sets out on that link, and the
  /// receiver spends the cycle.
  Cycles until_shown(bool is_control) const { return flight() - Cycles{is_control ? 0U : 1U}; }

  /// In the order of `RouterGraph::links`.
  std::vector<HopCount> hop_counts() const;

 private:
  struct HeadOnWire {
    Flit head;
    ChannelId input;
  };

  struct ObservedFlit {
    int router;
    Channel input;
    Flit flit;
  };

  struct ObservedCredit {
    int router;
    Channel output;
  };

  /// What the wires deliver at the start of one cycle.
  struct Arrivals {
    PlainList<FlitCount*> counts;  // Each flit and each credit adds one to its count.
    PlainList<HeadOnWire> heads;
    std::vector<Flit> leaving;  // Those that a node's slow link has held back.
    // Where they arrive, if there is an observer to be shown that.
    std::vector<ObservedFlit> observed_flits;
    std::vector<ObservedCredit> observed_credits;
  };

  Arrivals& after(std::uint64_t cycles) { return arrivals_[(cycle_ + cycles) & last_slot_]; }
  bool is_multicasting() const { return multicast_ != nullptr && !multicast_->idle(); }
  Flit new_packet(NodeId from, NodeId to, std::uint32_t name);
  Injector& sender(NodeId node);
  void deliver(Arrivals& arrivals);
  void show(Arrivals& arrivals);
  void inject();
  bool inject(NodeId node);
  void switch_flits();
  void pass_on(SwitchPaths winners);
  void show(const SwitchPath& path);

  std::shared_ptr<const Routes> routes_;
  Headers headers_;
  Routers routers_;
  int control_vc_;
  std::uint64_t flight_;
  std::vector<Injector> injectors_;  // By node.
  std::vector<Random> detours_;      // By node, if the routing detours.
  std::vector<Wire> wires_;          // By the port's index in the graph.
  PlainList<NodeId> senders_;
  Shortlist shortlist_;
  std::vector<Arrivals> arrivals_;  // A ring, indexed by cycle.
  std::uint64_t last_slot_ = 0;
  std::size_t on_wires_ = 0;  // Flits and credits.
  std::uint64_t cycle_ = 0;
  Events events_;
  FabricObserver* observer_ = nullptr;
  std::optional<WakeOrder> wake_order_;  // If there is an observer.
  std::unique_ptr<MulticastChannels> multicast_;
};

/// What a control message takes through an idle network, until its node is shown it.
Cycles lone_control_time(const Routes& routes, NodeId from, NodeId to);

}  // namespace mpesim
