#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/bus/network/injector.h"

namespace mpesim {

/// The routers of a network and the wires between them, cycle by cycle. It steps only the nodes
/// that hold flits, and knows nothing of SystemC.
class Fabric {
 public:
  /// What a cycle means for the nodes.
  struct Events {
    std::vector<NodeId> packets_sent;  ///< Nodes whose data packet's tail has entered the link.
    std::vector<Flit> leaving;         ///< Flits that will have reached their node after `flight`.
  };

  Fabric(const Grid& grid, const RouterSettings& settings);

  /// A node has one packet under way at a time, until `packets_sent` lists it.
  void send_packet(NodeId from, NodeId to, std::uint32_t packet, int words);
  void send_control(NodeId from, NodeId to, std::uint32_t packet);

  /// Runs the next cycle.
  const Events& step();

  /// Whether no flit or credit is on its way, so that cycles may pass without a step.
  bool idle() const { return awake_.empty() && on_wires_ == 0; }

  /// From winning a switch to being in the next buffer.
  Cycles flight() const { return Cycles{flight_}; }

  /// From when a tail is `leaving` until its node is shown it. A control message is there once it
  /// has crossed the last link; a packet's last word is shown as it sets out on that link, and the
  /// receiver spends the cycle.
  Cycles until_shown(bool is_control) const { return flight() - Cycles{is_control ? 0U : 1U}; }

  std::vector<HopCount> hop_counts() const;

 private:
  struct Station {
    Router router;
    Injector injector;
    std::array<std::uint16_t, router_ports> neighbors{};
    std::array<std::uint64_t, router_ports> words_out{};
    bool awake = false;
  };

  struct FlitOnWire {
    std::uint16_t node;
    Channel input;
    Flit flit;
  };

  struct CreditOnWire {
    std::uint16_t node;
    Channel output;
  };

  /// What the wires deliver at the start of one cycle.
  struct Arrivals {
    std::vector<FlitOnWire> flits;
    std::vector<CreditOnWire> router_credits;
    std::vector<CreditOnWire> injector_credits;

    std::size_t size() const {
      return flits.size() + router_credits.size() + injector_credits.size();
    }
  };

  Arrivals& after(std::uint64_t cycles) { return wires_[(cycle_ + cycles) & (wires_.size() - 1)]; }
  Station& wake(int node);
  void deliver(Arrivals& arrivals);
  void inject(std::uint16_t node);
  void pass_on(std::uint16_t node, const Departure& departure);

  Grid grid_;
  int control_vc_;
  std::uint64_t flight_;
  std::vector<Station> stations_;
  std::vector<std::uint16_t> awake_;
  std::vector<Arrivals> wires_;  // A ring, indexed by cycle.
  std::size_t on_wires_ = 0;
  std::uint64_t cycle_ = 0;
  std::vector<Departure> departures_;
  Events events_;
};

}  // namespace mpesim
