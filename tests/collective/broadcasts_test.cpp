#include "models/collective/broadcasts.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <map>
#include <numeric>

#include "models/core/named.h"
#include "models/core/random.h"
#include "tests/support/executor.h"

namespace mpesim::ideal {
namespace {

const TransferRule& rule_of(std::string_view name) {
  return *std::get<const TransferRule*>(named(broadcast_algorithms(), name).rule);
}

Execution run(std::string_view name, const Problem& problem) {
  return execute_broadcast(problem, rule_of(name).schedules(problem));
}

std::vector<std::string> transfer_broadcasts() {
  std::vector<std::string> names;
  for (const BroadcastAlgorithm& row : broadcast_algorithms()) {
    if (std::holds_alternative<const TransferRule*>(row.rule)) names.emplace_back(row.name);
  }
  return names;
}

class EveryBroadcast : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Table, EveryBroadcast, testing::ValuesIn(transfer_broadcasts()),
                         [](const auto& row) { return row.param; });

TEST_P(EveryBroadcast, DeliversEachByteOnceAtItsStatedCost) {
  const TransferRule& rule = rule_of(GetParam());
  for (const Problem& problem : assorted_problems()) {
    SCOPED_TRACE(describe(problem));
    const Execution execution = run(GetParam(), problem);
    Bytes moved;
    for (const Transfer& transfer : execution.transfers) moved += transfer.extent.size;
    EXPECT_EQ(moved.value, problem.size.value * (problem.ranks - 1));
    EXPECT_EQ(rule.transfers(problem), execution.transfers.size());

    // The root's last word leaves after W cycles, and holders of a word double once a transfer.
    const std::uint64_t rounds = doublings(problem.ranks);
    EXPECT_GE(execution.cycles, rounds * problem.alpha.value + problem.words() + rounds - 1);
    if (rule.formula == nullptr) continue;
    EXPECT_EQ(execution.cycles, rule.formula(problem).cycles.value);
  }
}

TEST_P(EveryBroadcast, TakesTheSameTimeAsAUsersListOfItsTransfers) {
  for (const Problem& problem : {problem_of(6, 99), problem_of(13, 30), problem_of(16, 500)}) {
    SCOPED_TRACE(describe(problem));
    const Execution built_in = run(GetParam(), problem);
    const Group group = Group::everyone(problem.ranks);
    const Order order(group, group.members());
    const Schedules listed = schedules_from(built_in.transfers, order, problem.size);
    EXPECT_EQ(execute_broadcast(problem, listed).done, built_in.done);
  }
}

TEST(Broadcasts, MatchTheWorkedExamples) {
  struct Example {
    int ranks;
    std::uint64_t size, barrier, pipelined, binomial;
  };
  for (const Example& example :
       {Example{4, 4, 9, 33, 25}, Example{8, 4, 9, 65, 33}, Example{16, 4, 33, 153, 65},
        Example{32, 4, 33, 281, 73}, Example{32, 64, 1, 343, 116}, Example{8, 4, 7, 63, 31},
        Example{7, 2047, 385, 1200, 1942}}) {
    const Problem problem = problem_of(example.ranks, example.size);
    EXPECT_EQ(example.barrier + run("pipelined", problem).cycles, example.pipelined);
    EXPECT_EQ(example.barrier + run("binomial", problem).cycles, example.binomial);
  }
}

TEST(Broadcasts, TreesHaveTheirDocumentedShapes) {
  using Children = std::map<int, std::vector<int>>;
  const auto children = [](std::string_view name) {
    Children found;
    for (const Transfer& transfer : run(name, problem_of(7, 4)).transfers) {
      found[transfer.from.value].push_back(transfer.to.value);
    }
    return found;
  };
  EXPECT_EQ(children("sequential"), (Children{{0, {1, 2, 3, 4, 5, 6}}}));
  EXPECT_EQ(children("binary"), (Children{{0, {1, 2}}, {1, {3, 4}}, {2, {5, 6}}}));
  EXPECT_EQ(children("binomial"), (Children{{0, {1, 2, 4}}, {1, {3, 5}}, {2, {6}}}));
  EXPECT_EQ(children("mst"), (Children{{0, {4, 2, 1}}, {2, {3}}, {4, {6, 5}}}));
}

TEST(Broadcasts, MstIsMpichsBinomialTreeOnAPowerOfTwo) {
  for (const int ranks : {2, 8, 64}) {
    for (const auto& [from, to, extent] : run("mst", problem_of(ranks, 4)).transfers) {
      EXPECT_EQ(from.value, to.value & (to.value - 1));
    }
  }
}

TEST(Broadcasts, TreesTakeTheirTextbookRounds) {
  for (const int ranks : rank_counts(100)) {
    SCOPED_TRACE(ranks);
    const auto rounds = [&](auto name) { return run(name, problem_of(ranks, 10)).cycles / 10; };
    EXPECT_EQ(rounds("sequential"), ranks - 1U);
    EXPECT_LE(rounds("binary"), 2 * (doublings(ranks + 1) - 1));
    for (const char* name : {"binomial", "mst", "distance_mst"}) {
      EXPECT_EQ(rounds(name), doublings(ranks)) << name;
    }
  }
}

TEST(Broadcasts, ScatterAndRingMoveTheMessageAboutTwice) {
  for (const int ranks : rank_counts(64)) {
    SCOPED_TRACE(ranks);
    const std::uint64_t piece = 3;
    EXPECT_LE(run("van_de_geijn", problem_of(ranks, 4 * piece * ranks)).cycles,
              7 * (doublings(ranks) + ranks - 1) + 2 * piece * (ranks - 1));

    const int near = (ranks + 1) / 2;
    const Problem problem = problem_of(ranks, 4 * piece * (ranks / 2));
    const Execution hybrid = run("modified_hybrid", problem);
    EXPECT_LE(hybrid.cycles, 7 * (doublings(near) + near) + piece * (2 * near - 1));
    Bytes crossed;
    for (const auto& [from, to, extent] : hybrid.transfers) {
      if ((from.value < near) != (to.value < near)) crossed += extent.size;
    }
    EXPECT_EQ(crossed.value, problem.size.value);
  }
}

/// With one word in each segment, so that a round is 8 cycles.
std::uint64_t cycles_in_segments(std::string_view name, int ranks, std::uint64_t segments) {
  return run(name, problem_of(ranks, 4 * segments, segments)).cycles;
}

TEST(Broadcasts, RoundOptimalMeetsTheLowerBound) {
  for (const int ranks : rank_counts(300)) {
    for (const std::uint64_t segments : {1, 2, 3, 7, 19}) {
      EXPECT_EQ(cycles_in_segments("round_optimal", ranks, segments),
                8 * (segments - 1 + doublings(ranks)))
          << ranks << " ranks, " << segments << " segments";
    }
  }
}

TEST(Broadcasts, TwoTreeDeliversASegmentEveryRound) {
  for (const int ranks : rank_counts(300)) {
    const std::uint64_t segments = 41;
    EXPECT_LE(cycles_in_segments("two_tree", ranks, segments),
              8 * (segments + 2 * (doublings(ranks) - 1)))
        << ranks << " ranks";
  }
}

TEST(Broadcasts, AutomaticSegmentsAreNearTheBest) {
  for (const char* name : {"two_tree", "round_optimal"}) {
    for (const int ranks : {2, 5, 16}) {
      std::uint64_t best = std::numeric_limits<std::uint64_t>::max();
      for (std::uint64_t segments = 1; segments <= 16; ++segments) {
        best = std::min(best, run(name, problem_of(ranks, 601, segments)).cycles);
      }
      EXPECT_LE(run(name, problem_of(ranks, 601)).cycles, best + best / 20) << name << ranks;
    }
  }
}

/// Rank r is node `nodes[r]` of a mesh.
Problem on_mesh(const std::vector<int>& nodes, int columns) {
  Problem problem = problem_of(static_cast<int>(nodes.size()), 4);
  problem.hops = [nodes, columns](Rank first, Rank second) {
    const int a = nodes[first.value];
    const int b = nodes[second.value];
    return std::abs(a / columns - b / columns) + std::abs(a % columns - b % columns);
  };
  return problem;
}

int fewest_hops_to_span(const Problem& problem) {
  std::map<int, int> unreached;
  for (int rank = 1; rank < problem.ranks; ++rank) unreached[rank] = problem.hops({}, Rank{rank});
  int total = 0;
  while (!unreached.empty()) {
    const auto [nearest, hops] =
        *std::ranges::min_element(unreached, {}, [](const auto& it) { return it.second; });
    total += hops;
    unreached.erase(nearest);
    for (auto& [rank, best] : unreached) {
      best = std::min(best, problem.hops(Rank{nearest}, Rank{rank}));
    }
  }
  return total;
}

TEST(Broadcasts, DistanceMstHasTheFewestHops) {
  Random random(2);
  for (const int members : {2, 5, 9, 20, 30, 45, 70, 108}) {
    std::vector<int> nodes(108);
    std::iota(nodes.begin(), nodes.end(), 0);
    random.shuffle(nodes);
    nodes.resize(members);
    const Problem problem = on_mesh(nodes, 12);
    int hops = 0;
    for (const Transfer& transfer : run("distance_mst", problem).transfers) {
      hops += problem.hops(Rank{transfer.from.value}, Rank{transfer.to.value});
    }
    EXPECT_EQ(hops, fewest_hops_to_span(problem)) << members << " members";
  }
}

TEST(Broadcasts, DistanceMstDoesNotMeasureEveryPair) {
  std::vector<int> nodes(1024);
  std::iota(nodes.begin(), nodes.end(), 0);
  for (Problem problem : {problem_of(1024, 4), on_mesh(nodes, 32)}) {
    int asked = 0;
    problem.hops = [&asked, hops = problem.hops](Rank a, Rank b) { return ++asked, hops(a, b); };
    EXPECT_LE(run("distance_mst", problem).cycles, 8 * (31 + 31 + 8U));
    EXPECT_LT(asked, 80 * problem.ranks);
  }
}

}  // namespace
}  // namespace mpesim::ideal
