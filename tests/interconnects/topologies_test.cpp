#include <gmock/gmock.h>

#include "models/core/named.h"
#include "models/network/routes.h"
#include "tests/interconnects/setups.h"

namespace mpesim {
namespace {

static_assert(topologies[3].name == "ring" && topologies[3].topology == Topology::ring);

BusSettings bus_named(std::string_view name) { return {named(topologies, name).topology}; }

std::string_view key_at_fault(const BusSettings& bus, int nodes) {
  try {
    if (bus.is_network()) routes_of(bus, nodes);
    return "";
  } catch (const BadNetwork& fault) {
    return fault.key;
  }
}

TEST(Topologies, EachEnumeratorIsTheRowOfItsName) {
  using enum Topology;
  std::vector<std::string_view> names;
  for (const Topology it : {crossbar, shared, multilayer, ring, mesh, torus}) {
    names.push_back(BusSettings{it}.kind().name);
  }
  EXPECT_THAT(names,
              testing::ElementsAre("crossbar", "shared", "multilayer", "ring", "mesh", "torus"));
}

TEST(Topologies, ASettingCountsExactlyWhereTheRowSaysThatItIsRead) {
  for (const TopologyKind& kind : topologies) {
    SCOPED_TRACE(kind.name);
    const BusSettings bus{
        .topology = kind.topology, .lanes = 3, .columns = 2, .custom = line_with_chords(7)};
    EXPECT_EQ(bus.lanes_in_use() == 3, kind.reads.lanes);
    EXPECT_EQ(bus.grid(12).columns == 2, kind.reads.shape);
    EXPECT_EQ(key_at_fault(bus, 7), kind.reads.shape ? "bus.shape" : "");
    EXPECT_EQ(kind.switching.largest_packet(Bytes{4}, 5),
              kind.reads.routers ? Bytes{20} : max_message);
  }
}

TEST(Topologies, OnlyOneThatWrapsNeedsTwoChannels) {
  for (const TopologyKind& kind : topologies) {
    const BusSettings bus{
        .topology = kind.topology, .router = {.vcs = 1}, .custom = line_with_chords(16)};
    EXPECT_EQ(key_at_fault(bus, 16), kind.name == "ring" || kind.name == "torus" ? "bus.vcs" : "");
  }
}

TEST(Topologies, ANetworkRefusesTheShapeBeforeTheRouters) {
  BusSettings bus{.topology = Topology::torus, .columns = 64, .router = {32, 1024}, .rows = 3};
  EXPECT_THAT(bus.kind().fault(bus, 256)->reason, testing::StartsWith("64 by 3 does not make 256"));
  bus.rows = 4;
  EXPECT_EQ(key_at_fault(bus, 256), "bus.buffer_words");
  bus.router.vcs = 16;
  EXPECT_EQ(key_at_fault(bus, 256), "");
}

TEST(Topologies, GiveTheHopsBetweenNodes) {
  const auto from_0_to_14 = [](std::string_view name) {
    return hops_between(bus_named(name), 16)(NodeId{0}, NodeId{14});
  };
  EXPECT_EQ(from_0_to_14("shared"), 1);
  EXPECT_EQ(from_0_to_14("ring"), 2);
  EXPECT_EQ(from_0_to_14("torus"), 3);
  EXPECT_EQ(from_0_to_14("mesh"), 5);
  EXPECT_EQ(from_0_to_14("flattened_butterfly"), 2);
  EXPECT_EQ(from_0_to_14("fat_tree"), 2);
}

TEST(Topologies, SayHowLongALonePacketTakes) {
  const auto sentence = [](std::string_view name, int words) {
    const BusSettings bus = bus_named(name);
    return bus.kind().switching.lone_packet(bus, words);
  };
  EXPECT_EQ(sentence("crossbar", 1), "1 cycle, once it has its link");
  EXPECT_EQ(sentence("shared", 2000), "2,000 cycles, once it has its link");
  EXPECT_EQ(sentence("mesh", 6), "4H + 6 + 1 cycles through H routers");
}

}  // namespace
}  // namespace mpesim
