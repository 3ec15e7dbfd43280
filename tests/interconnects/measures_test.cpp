// What theory says of a network, against closed forms and against what its links carry.

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "models/core/named.h"
#include "models/network/graph_measures.h"
#include "models/network/link_loads.h"
#include "tests/interconnects/arbitrary_network.h"

namespace mpesim {
namespace {

BusSettings shaped(std::string_view topology, std::vector<int> shape, std::string routing = {}) {
  return {.topology = named(topologies, topology).topology,
          .shape = std::move(shape),
          .routing = {std::move(routing)}};
}

Demand transposed(int side) {
  Demand demand;
  for (int node = 0; node < side * side; ++node)
    demand.streams.push_back({NodeId{node}, NodeId{node % side * side + node / side}, 1});
  return demand;
}

TEST(GraphMeasures, AreThoseOfTheTextbook) {
  const auto measures = [](const BusSettings& bus, int nodes) {
    const RouterGraph graph = bus.graph(nodes);
    const BisectionWidth width = bisection_width_of(graph);
    EXPECT_EQ(width.at_least, width.at_most);
    return std::tuple(distances_in(graph).diameter, distances_in(graph).mean, width.at_most);
  };
  EXPECT_EQ(measures(shaped("torus", {8, 8}), 64), std::tuple(8, 4, 16));
  EXPECT_EQ(measures(shaped("ring", {}), 32), std::tuple(16, 8, 2));
  EXPECT_EQ(measures(shaped("mesh", {2, 2, 2, 2, 2, 2}), 64), std::tuple(6, 3, 32));
  EXPECT_EQ(measures(shaped("mesh", {8, 8}), 64), std::tuple(14, 5.25, 8));
  EXPECT_EQ(measures(shaped("mesh", {4, 16}), 64), std::tuple(18, 6.5625, 4));
  EXPECT_EQ(measures(shaped("mesh", {4, 4, 4}), 64), std::tuple(9, 3.75, 16));
  EXPECT_EQ(measures(shaped("flattened_butterfly", {8, 8}), 64), std::tuple(2, 1.75, 128));
  EXPECT_EQ(measures(shaped("fat_tree", {}), 64), std::tuple(4, 3.375, 32));
  EXPECT_EQ(std::get<2>(measures(shaped("mesh", {3, 3}), 9)), 4);
  EXPECT_EQ(std::get<2>(measures(shaped("mesh", {7, 7}), 49)), 8);
}

TEST(GraphMeasures, AFailedLinkNarrowsTheCutThatItIsIn) {
  BusSettings bus = shaped("mesh", {8, 8});
  bus.failed_links = {{27, 35}};
  EXPECT_EQ(bisection_width_of(bus.graph(64)).at_most, 7);
}

TEST(GraphMeasures, TheBoundsOnABisectionNeverCross) {
  for_all(100, [] {
    const int nodes = arbitrary::between(2, 60);
    const BisectionWidth width = bisection_width_of(arbitrary::network(nodes).graph(nodes));
    RC_ASSERT(width.at_least <= width.at_most);
  });
}

TEST(LinkLoads, OfObliviousRoutingsAreThoseOfTheTextbook) {
  const auto peak = [](const BusSettings& bus, const Demand& demand) {
    return peak_link_load(*routes_of(bus, 64), demand);
  };
  const Demand uniform{.uniform_rate = 1};
  EXPECT_NEAR(peak(shaped("mesh", {}), uniform), 2, 1e-9);
  EXPECT_NEAR(peak(shaped("torus", {}), uniform), 1, 1e-9);
  EXPECT_NEAR(peak(shaped("fat_tree", {}), uniform), 1, 1e-9);
  EXPECT_NEAR(peak(shaped("mesh", {}), transposed(8)), 7, 1e-9);
  EXPECT_NEAR(peak(shaped("mesh", {}, "o1turn"), transposed(8)), 3.5, 1e-9);
  EXPECT_NEAR(peak(shaped("mesh", {}, "valiant"), transposed(8)), 4, 1e-9);
  EXPECT_NEAR(peak(shaped("mesh", {}, "valiant"), uniform), 4, 1e-9);
}

TEST(LinkLoads, OfAdaptiveRoutingsComeCloseToTheBestChoiceFromBelow) {
  const auto peak = [](const char* routing, const Demand& demand) {
    return peak_link_load(*routes_of(shaped("mesh", {}, routing), 64), demand);
  };
  const auto just_under = [](double load) {
    return testing::AllOf(testing::Gt(0.97 * load), testing::Lt(load + 1e-9));
  };
  // The bisection bounds the first. In the second, all that goes west has only one route.
  EXPECT_THAT(peak("min_adaptive", {.uniform_rate = 1}), just_under(2));
  EXPECT_THAT(peak("west_first", transposed(8)), just_under(7));
}

}  // namespace
}  // namespace mpesim
