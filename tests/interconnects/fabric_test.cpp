#include "models/bus/network/fabric.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <stdexcept>

#include "models/core/random.h"

namespace mpesim {
namespace {

/// The cycles until a lone packet's tail has reached its node.
int lone_packet_cycles(const Grid& grid, const RouterSettings& router, int from, int to,
                       int words) {
  Fabric fabric(grid, router);
  fabric.send_packet(NodeId{from}, NodeId{to}, 0, words);
  for (int cycle = 0; !fabric.idle(); ++cycle) {
    for (const Flit& flit : fabric.step().leaving) {
      if (flit.is_tail()) return cycle + static_cast<int>(fabric.flight().value);
    }
  }
  return -1;
}

Grid any_grid() {
  return {*rc::gen::inRange(2, 9), *rc::gen::inRange(1, 6), *rc::gen::arbitrary<bool>()};
}

RC_GTEST_PROP(Fabric, AnUndisturbedPacketTakesItsRoutersAndItsFlits, ()) {
  const Grid grid = any_grid();
  RouterSettings router{.cycles = *rc::gen::inRange(2, 7)};
  const int from = *rc::gen::inRange(0, grid.nodes());
  const int to = *rc::gen::inRange(0, grid.nodes());
  const int words = *rc::gen::inRange(1, 40);
  router.buffer_words = std::min(words, std::max(5, router.cycles + 1)) + *rc::gen::inRange(0, 3);
  const int routers = grid.hops(NodeId{from}, NodeId{to}) + 1;
  RC_ASSERT(lone_packet_cycles(grid, router, from, to, words) ==
            router.cycles * routers + words + 1);
}

TEST(Fabric, ABufferShorterThanTheCreditLoopSlowsALongPacket) {
  // A credit is back five cycles after it was spent, so two of them carry two flits in five cycles.
  const auto cycles = [](int words) {
    return lone_packet_cycles({4, 1}, {.buffer_words = 2}, 0, 3, words);
  };
  EXPECT_EQ(cycles(60) - cycles(40), 50);
}

/// Keeps every node sending, and follows each flit to its node. A router throws if it overflows.
class Flood {
 public:
  Flood(const Grid& grid, const RouterSettings& router, std::uint64_t seed, int shift)
      : grid_(grid), fabric_(grid, router), random_(seed), shift_(shift) {
    for (NodeId node; node.value < grid.nodes(); ++node.value) send_from(node);
  }

  void run(int cycles, bool refill) {
    for (int cycle = 0; cycle < cycles && !fabric_.idle(); ++cycle) {
      const Fabric::Events& events = fabric_.step();
      for (const Flit& flit : events.leaving) RC_ASSERT(flit.behind == --flits_due_[flit.packet]);
      if (!refill) continue;
      for (const NodeId node : events.packets_sent) send_from(node);
      const NodeId from = any_node();
      fabric_.send_control(from, destination(from, 1), flits_due_.size());
      flits_due_.push_back(1);
    }
  }

  void expect_all_delivered() const {
    RC_ASSERT(fabric_.idle());
    for (const int due : flits_due_) RC_ASSERT(due == 0);
    std::uint64_t hops = 0;
    for (const HopCount& link : fabric_.hop_counts()) hops += link.words;
    RC_ASSERT(hops == shortest_hops_);
  }

 private:
  NodeId any_node() { return NodeId{static_cast<int>(random_.below(grid_.nodes()))}; }

  NodeId destination(NodeId from, int words) {
    const NodeId to = shift_ == 0 ? any_node() : NodeId{(from.value + shift_) % grid_.nodes()};
    shortest_hops_ += grid_.hops(from, to) * words;
    return to;
  }

  void send_from(NodeId node) {
    const int words = 1 + static_cast<int>(random_.below(12));
    fabric_.send_packet(node, destination(node, words), flits_due_.size(), words);
    flits_due_.push_back(words);
  }

  Grid grid_;
  Fabric fabric_;
  Random random_;
  int shift_;  // Every node sends this far on, which loads a ring all the way round; or 0.
  std::vector<int> flits_due_;
  std::uint64_t shortest_hops_ = 0;
};

RC_GTEST_PROP(Fabric, ASaturatedNetworkDrainsWithEveryFlitOnceAndInOrder, (std::uint64_t seed)) {
  const Grid grid =
      *rc::gen::arbitrary<bool>() ? Grid{*rc::gen::inRange(2, 24), 1, true} : any_grid();
  const RouterSettings router{*rc::gen::inRange(grid.wraps ? 2 : 1, 6), *rc::gen::inRange(1, 9),
                              *rc::gen::inRange(2, 6)};
  Flood flood(grid, router, seed, *rc::gen::arbitrary<bool>() ? 0 : *rc::gen::inRange(1, 12));
  flood.run(200, true);
  flood.run(100'000, false);
  flood.expect_all_delivered();
}

TEST(Fabric, TheMostChannelsWork) {
  Flood flood({3, 3, true}, {.vcs = max_vcs, .buffer_words = 2}, 1, 0);
  flood.run(1'000, true);
  flood.run(100'000, false);
  flood.expect_all_delivered();
}

TEST(Fabric, AControlFlitPassesALongPacketOnItsOnlyDataChannel) {
  Fabric fabric({4, 1}, {.vcs = 1});
  fabric.send_packet(NodeId{0}, NodeId{3}, 0, 1'000);
  for (int cycle = 0; cycle < 50; ++cycle) fabric.step();
  fabric.send_control(NodeId{0}, NodeId{3}, 1);
  int cycles = 0;
  while (std::ranges::count(fabric.step().leaving, 1U, &Flit::packet) == 0) ++cycles;
  EXPECT_LE(cycles + fabric.flight().value, 4 * 4 + 2 + 4U);  // It may lose one turn a router.
}

TEST(Fabric, ARouterRefusesAFlitThatHadNoCredit) {
  Router router({2, 1}, NodeId{0}, {.buffer_words = 1});
  router.receive({}, {});
  EXPECT_THROW(router.receive({}, {}), std::logic_error);
}

TEST(Fabric, ARouterKeepsPacketsApartInOneBuffer) {
  Router router({2, 1}, NodeId{0}, {});
  const std::vector<Flit> flits{{0, 1, 1}, {0, 1, 0}, {1, 0, 0}, {2, 1, 2}, {2, 1, 1}, {2, 1, 0}};
  for (const Flit flit : flits) router.receive({}, flit);
  std::vector<Departure> departures;
  while (router.holds_flits()) router.step(departures);

  ASSERT_EQ(departures.size(), flits.size());
  for (std::size_t place = 0; place < flits.size(); ++place) {
    EXPECT_EQ(departures[place].flit.packet, flits[place].packet);
    EXPECT_EQ(departures[place].flit.behind, flits[place].behind);
    EXPECT_EQ(departures[place].to.port, flits[place].to == 1 ? east : local);
  }
}

TEST(Fabric, ARouterHoldsAFlitUntilItHasACredit) {
  Router router({2, 1}, NodeId{0}, {.buffer_words = 1});
  std::vector<Departure> departures;
  const auto run = [&] {
    for (int cycle = 0; cycle < 8; ++cycle) router.step(departures);
  };
  router.receive({}, {.to = 1, .behind = 1});
  run();
  ASSERT_EQ(departures.size(), 1U);
  EXPECT_EQ(departures[0].to.port, east);

  router.receive({}, {.to = 1, .behind = 0});
  run();
  EXPECT_TRUE(router.holds_flits());

  router.credit(departures[0].to);
  run();
  ASSERT_EQ(departures.size(), 2U);
  EXPECT_TRUE(departures[1].flit.is_tail());
  EXPECT_FALSE(router.holds_flits());
}

TEST(Grid, TheDefaultShapeIsTheSquarestExactOne) {
  for (const auto& [nodes, columns] : {std::pair{64, 8}, {32, 8}, {12, 4}, {7, 7}, {2, 2}}) {
    EXPECT_EQ(Grid::squarest(nodes).columns, columns);
    EXPECT_EQ(Grid::squarest(nodes).nodes(), nodes);
  }
}

TEST(Grid, RoutesGoAlongTheRowFirstAndWrapOnlyOnATorus) {
  EXPECT_EQ((Grid{4, 4}).route(NodeId{0}, NodeId{15}), east);
  EXPECT_EQ((Grid{4, 4}).route(NodeId{3}, NodeId{15}), south);
  EXPECT_EQ((Grid{4, 4}).hops(NodeId{0}, NodeId{15}), 6);
  EXPECT_EQ((Grid{4, 4, true}).route(NodeId{0}, NodeId{15}), west);
  EXPECT_EQ((Grid{4, 4, true}).hops(NodeId{0}, NodeId{15}), 2);
}

}  // namespace
}  // namespace mpesim
