#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>

#include "tests/support/arbitrary.h"

namespace mpesim {
namespace {

Verdict attempt_plugin(Rig& rig, const Environment::Proposal& proposal) {
  const Conditions conditions = on_nodes(4, {{1, 32}});
  const auto answer = [&](const std::string&, const Snapshot& snapshot) {
    EXPECT_EQ(snapshot.remaining_at(NodeId{1}), Bytes{32});
    return proposal;
  };
  ProgramWorkload workload(Program::of(broadcast_of("mine", 4)), {conditions.machine, 1, answer});
  return rig.attempt(workload, conditions);
}

TEST(Plugins, OneThatRestatesABuiltInTakesItsTime) {
  Rig rig(4);
  const auto whole = [](int from, int to) {
    return Transfer{NodeId{from}, NodeId{to}, {Bytes{}, Bytes{4}}};
  };
  const auto built_in = [&](const char* name) {
    return rig.run(Program::of(broadcast_of(name, 4)), on_nodes(4, {{1, 32}}));
  };
  EXPECT_EQ(attempt_plugin(rig, std::vector{NodeId{0}, NodeId{2}, NodeId{3}, NodeId{1}}),
            built_in("apoc"));
  EXPECT_EQ(attempt_plugin(rig, std::vector{whole(0, 1), whole(0, 2), whole(1, 3)}),
            built_in("binomial"));

  const Verdict wrong = attempt_plugin(rig, std::vector{whole(0, 1), whole(0, 2)});
  EXPECT_EQ(wrong.outcome, Outcome::corrupt);
  EXPECT_THAT(wrong.fault, testing::HasSubstr("node 3"));
}

TEST(Hops, ReachAnAlgorithmByNodeWhateverTheRoot) {
  Rig rig(7);
  const Conditions conditions = on_nodes(7);
  Environment line{conditions.machine};
  line.hops = [](NodeId from, NodeId to) { return std::abs(from.value - to.value); };
  ProgramWorkload workload(Program::of(broadcast_of("distance_mst", 4, 3)), line);
  std::vector<std::uint64_t> sent;
  for (const NodeUsage& node : rig.run(workload, conditions).nodes) {
    sent.push_back(node.transmit.transfers);
  }
  EXPECT_THAT(sent, testing::ElementsAre(0, 1, 1, 2, 1, 1, 0));
}

TEST(RandomBusy, IsTheSameOnEveryPlatform) {
  const BusyNodes busy = random_busy({3, Bytes{4}, Bytes{2048}}, 16, NodeId{0}, 1);
  EXPECT_EQ(
      busy,
      (BusyNodes{{NodeId{2}, Bytes{1571}}, {NodeId{4}, Bytes{1003}}, {NodeId{9}, Bytes{337}}}));
}

TEST(RandomBusy, SparesTheRootAndKeepsTheNodesOfASmallerCount) {
  for_all(200, [] {
    const int nodes = arbitrary::between(2, 40);
    const NodeId root{arbitrary::between(0, nodes - 1)};
    const std::uint64_t seed = arbitrary::between(0, 1000);
    RandomLoad load{arbitrary::between(1, nodes - 1), Bytes{5}, Bytes(arbitrary::between(5, 9))};
    const BusyNodes busy = random_busy(load, nodes, root, seed);
    RC_ASSERT(std::cmp_equal(busy.size(), load.count) && !busy.contains(root));
    for (const auto& [node, bytes] : busy) {
      RC_ASSERT(node.value < nodes && bytes >= load.least && bytes <= load.most);
    }
    --load.count;
    RC_ASSERT(std::ranges::includes(busy, random_busy(load, nodes, root, seed)));
  });
}

}  // namespace
}  // namespace mpesim
