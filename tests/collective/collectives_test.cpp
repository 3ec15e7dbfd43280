#include "models/collective/collectives.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "models/core/named.h"
#include "models/core/random.h"
#include "tests/support/executor.h"

namespace mpesim::ideal {
namespace {

constexpr std::uint64_t seed = 5;

struct Row {
  const Collective* collective;
  const CollectiveAlgorithm* algorithm;

  std::string name() const {
    return std::string(collective->name) + "_" + std::string(algorithm->name);
  }
  friend std::ostream& operator<<(std::ostream& out, const Row& row) { return out << row.name(); }

  Memories loaded(const Problem& problem) const {
    Memories memories;
    for (int rank = 0; rank < problem.ranks; ++rank) {
      memories.emplace_back(algorithm->memory(problem, Rank{rank}).value);
      collective->load(problem, Rank{rank}, seed, memories.back());
    }
    return memories;
  }

  Execution run(const Problem& problem, Memories& memories,
                const std::vector<std::uint64_t>& starts = {}) const {
    return execute(problem, algorithm->rule->schedules(problem), memories, starts);
  }
};

Row row_of(std::string_view collective, std::string_view algorithm) {
  const Collective& found = named(collectives(), collective);
  return {&found, &named(found.algorithms, algorithm)};
}

std::vector<Row> rows() {
  std::vector<Row> all;
  for (const Collective& collective : collectives()) {
    for (const auto& algorithm : collective.algorithms) all.push_back({&collective, &algorithm});
  }
  return all;
}

/// Where a rank's result starts.
std::size_t start_of_result(const Collective& collective, const Problem& problem, int rank) {
  return collective.name == "reduce_scatter" ? rank * problem.size.value : 0;
}

/// A rank's result by the operation's definition, given everyone's input. Reductions add bytes.
std::vector<unsigned char> result_of(const Collective& collective, const Problem& problem,
                                     const Memories& inputs, int rank) {
  const std::string_view name = collective.name;
  const std::size_t size = problem.size.value;
  std::vector<unsigned char> result;
  const auto append = [&](int from, int block) {
    const ConstByteSpan bytes = ConstByteSpan(inputs[from]).subspan(block * size, size);
    result.insert(result.end(), bytes.begin(), bytes.end());
  };
  if (name == "scatter") append(0, rank);
  if (collective.rooted && rank > 0) return result;
  const int end = name == "scan" ? rank + 1 : name == "exscan" ? rank : problem.ranks;
  const std::size_t start = start_of_result(collective, problem, rank);
  for (int from = 0; from < end; ++from) {
    if (name == "gather") append(from, 0);
    if (name == "allgather") append(from, from);
    if (name == "alltoall") append(from, problem.ranks + rank);
    if (!collective.reduces) continue;
    result.resize(size);
    for (std::size_t index = 0; index < size; ++index) result[index] += inputs[from][start + index];
  }
  return result;
}

/// Each of the assorted problems. A reduction also has it with some type, operator and cost.
std::vector<Problem> problems_for(const Collective& collective) {
  const bool holds_all_blocks = collective.name == "reduce_scatter" ||
                                (collective.name.starts_with("all") && !collective.reduces);
  Random random(2);
  std::vector<Problem> problems;
  for (Problem problem : assorted_problems()) {
    // Where a rank holds N blocks, small ones keep the test quick.
    if (holds_all_blocks) problem.size = Bytes{1 + problem.size.value % 9};
    problems.push_back(problem);
    if (!collective.reduces) continue;
    problem.reduction = {&element_types()[random.below(element_types().size())],
                         static_cast<ReduceOp>(random.below(reduce_op_names.size()))};
    problem.size = problem.reduction.type->size * problem.size.value;
    problem.width = Bytes{1 + random.below(12)};
    problem.reduce = Cycles{random.below(6)};
    problems.push_back(problem);
  }
  return problems;
}

class EveryCollective : public testing::TestWithParam<Row> {};

INSTANTIATE_TEST_SUITE_P(Table, EveryCollective, testing::ValuesIn(rows()),
                         [](const auto& row) { return row.param.name(); });

TEST_P(EveryCollective, GivesTheRightBytesAtItsStatedCost) {
  const auto& [collective, algorithm] = GetParam();
  for (const Problem& problem : problems_for(*collective)) {
    SCOPED_TRACE(describe(problem));
    Memories memories = GetParam().loaded(problem);
    const Execution execution = GetParam().run(problem, memories);
    const Checker check = collective->checker(problem, seed);
    for (int rank = 0; rank < problem.ranks; ++rank) {
      ASSERT_FALSE(check(Rank{rank}, memories[rank])) << "rank " << rank;
    }

    Bytes largest;
    for (const Transfer& sent : execution.transfers) largest = std::max(largest, sent.extent.size);
    EXPECT_LE(largest.value, algorithm->largest_message(problem).value);
    EXPECT_EQ(algorithm->rule->transfers(problem), execution.transfers.size());
    // The limit on transfers is there to bound the room that the schedules take.
    EXPECT_LE(execution.local_steps, 2 * execution.transfers.size() + 4 * problem.ranks);
    if (algorithm->rule->formula == nullptr) continue;
    EXPECT_EQ(execution.cycles, algorithm->rule->formula(problem).cycles.value);
  }
}

TEST_P(EveryCollective, MeetsItsDefinitionAndItsCheckerFindsAnyWrongByte) {
  const Collective& collective = *GetParam().collective;
  const Problem problem = problem_of(6, 7);
  const Memories inputs = GetParam().loaded(problem);
  Memories memories = inputs;
  GetParam().run(problem, memories);

  const Checker check = collective.checker(problem, seed);
  const int other = collective.rooted ? 0 : 1;
  EXPECT_EQ(collective.checker(problem, seed + 1)(Rank{other}, memories[other]).has_value(),
            collective.sized);
  for (int rank = 0; rank < problem.ranks; ++rank) {
    std::vector<unsigned char>& memory = memories[rank];
    const std::vector<unsigned char> result = result_of(collective, problem, inputs, rank);
    const std::size_t start = start_of_result(collective, problem, rank);
    for (std::size_t index = start; index < start + result.size(); ++index) {
      ASSERT_EQ(memory.at(index), result[index - start]) << "rank " << rank << ", byte " << index;
      ++memory[index];
      EXPECT_EQ(check(Rank{rank}, memory), (Extent{Bytes{index}, Bytes{1}}));
      --memory[index];
    }
  }
}

TEST(Collectives, EveryBlockOfInputIsDifferent) {
  const Problem problem = problem_of(4, 8);
  const std::map<std::string_view, std::size_t> inputs{
      {"scatter", 4}, {"gather", 4}, {"allgather", 4}, {"reduce", 4}, {"alltoall", 16}};
  for (const auto& [name, count] : inputs) {
    const Collective& collective = named(collectives(), name);
    std::set<std::vector<unsigned char>> blocks{std::vector<unsigned char>(8)};
    for (const auto& memory : Row{&collective, collective.algorithms.data()}.loaded(problem)) {
      for (auto at = memory.begin(); at != memory.end(); at += 8) blocks.emplace(at, at + 8);
    }
    EXPECT_EQ(blocks.size(), count + 1) << name;
  }
}

TEST(Collectives, TakeTheirTextbookTimesOnAPowerOfTwo) {
  for (const std::uint64_t n : {2, 8, 16}) {
    const std::uint64_t log = doublings(static_cast<int>(n));
    const std::uint64_t a = 7;
    const std::uint64_t w = 16;
    const std::map<std::string, std::uint64_t> textbook{
        {"barrier_hardware", 0},
        {"barrier_dissemination", log * (a + 1)},
        {"scatter_binomial", log * a + (n - 1) * w},
        {"scatter_linear", (n - 1) * (a + w)},
        {"gather_binomial", log * a + (n - 1) * w},
        {"gather_linear", (n - 1) * (a + w)},
        {"allgather_recursive_doubling", log * a + (n - 1) * w},
        {"allgather_bruck", log * a + (n - 1) * w},
        {"allgather_ring", (n - 1) * (a + w)},
        {"reduce_binomial", log * (a + w)},
        {"reduce_rabenseifner", 2 * log * a + 2 * (n - 1) * w / n},
        {"allreduce_recursive_doubling", log * (a + w)},
        {"allreduce_rabenseifner", 2 * log * a + 2 * (n - 1) * w / n},
        {"allreduce_ring", 2 * (n - 1) * (a + w / n)},
        {"alltoall_pairwise", (n - 1) * (a + w)},
        {"alltoall_bruck", log * (a + n / 2 * w)},
        {"reduce_scatter_recursive_halving", log * a + (n - 1) * w},
        {"reduce_scatter_ring", (n - 1) * (a + w)},
        {"scan_recursive_doubling", log * (a + w)},
        {"exscan_recursive_doubling", log * (a + w)}};
    std::map<std::string, std::uint64_t> words_combined{
        {"reduce_binomial", log * w},
        {"reduce_rabenseifner", (n - 1) * w / n},
        {"allreduce_recursive_doubling", log * w},
        {"allreduce_rabenseifner", (n - 1) * w / n},
        {"allreduce_ring", (n - 1) * w / n},
        {"reduce_scatter_recursive_halving", (n - 1) * w},
        {"reduce_scatter_ring", (n - 1) * w},
        {"scan_recursive_doubling", log * w},
        {"exscan_recursive_doubling", 2 * (log - 1) * w}};
    const Problem problem = problem_of(static_cast<int>(n), 4 * w);
    for (const Row& row : rows()) {
      if (!textbook.contains(row.name())) continue;
      Memories memories = row.loaded(problem);
      EXPECT_EQ(row.run(problem, memories).cycles, textbook.at(row.name())) << row << ", " << n;
      Problem costly = problem;
      costly.reduce = Cycles{3};
      EXPECT_EQ(row.run(costly, memories).cycles,
                textbook.at(row.name()) + 3 * words_combined[row.name()])
          << row << ", " << n;
    }
  }
}

TEST(Collectives, RabenseifnerSendsItsLongestMessagesTheShortestWay) {
  for (const char* operation : {"reduce", "allreduce"}) {
    const Row row = row_of(operation, "rabenseifner");
    const Problem problem = problem_of(32, 1024);
    Memories memories = row.loaded(problem);
    for (const auto& [from, to, extent] : row.run(problem, memories).transfers) {
      EXPECT_EQ(extent.size.value * std::abs(from.value - to.value), 512U) << operation;
    }
  }
}

TEST(Collectives, NoRankLeavesTheDisseminationBarrierBeforeTheLastEnters) {
  const Row barrier = row_of("barrier", "dissemination");
  for (const int ranks : rank_counts(100)) {
    const Problem problem = problem_of(ranks, 0);
    std::vector<std::uint64_t> starts(ranks);
    starts[ranks / 3] = 1000;
    Memories memories = barrier.loaded(problem);
    EXPECT_GT(std::ranges::min(barrier.run(problem, memories, starts).done), 1000U) << ranks;
  }
}

TEST(Collectives, AutoPicksForTheSizeAndTheRanks) {
  const auto pick = [](std::string_view name, int ranks, std::uint64_t size) {
    return automatic_algorithm(named(collectives(), name), problem_of(ranks, size)).name;
  };
  EXPECT_EQ(pick("barrier", 8, 0), "hardware");
  EXPECT_EQ(pick("scatter", 8, 4), "binomial");
  EXPECT_EQ(pick("gather", 16, 4096), "binomial");
  EXPECT_EQ(pick("allgather", 16, 4096), "recursive_doubling");
  EXPECT_EQ(pick("allgather", 12, 4096), "bruck");
  EXPECT_EQ(pick("allgather", 16, 4), "recursive_doubling");
  EXPECT_EQ(pick("allgather", 12, 4), "bruck");
  EXPECT_EQ(pick("reduce", 16, 4), "binomial");
  EXPECT_EQ(pick("reduce", 16, 4096), "rabenseifner");
  EXPECT_EQ(pick("allreduce", 16, 4), "recursive_doubling");
  EXPECT_EQ(pick("allreduce", 16, 4096), "rabenseifner");
  EXPECT_EQ(pick("allreduce", 12, 4096), "ring");
  EXPECT_EQ(pick("alltoall", 16, 4), "bruck");
  EXPECT_EQ(pick("alltoall", 16, 4096), "pairwise");
  EXPECT_EQ(pick("reduce_scatter", 16, 4096), "recursive_halving");
  EXPECT_EQ(pick("reduce_scatter", 12, 4096), "ring");
  EXPECT_EQ(pick("scan", 16, 4), "recursive_doubling");
  EXPECT_EQ(pick("exscan", 16, 4096), "pipelined");
}

TEST(Collectives, AutoAllowsForTheCostOfCombining) {
  Problem problem = problem_of(16, 32);
  EXPECT_EQ(automatic_algorithm(named(collectives(), "allreduce"), problem).name,
            "recursive_doubling");
  problem.reduce = Cycles{4};
  EXPECT_EQ(automatic_algorithm(named(collectives(), "allreduce"), problem).name, "rabenseifner");
}

TEST(Collectives, AScanTakesACallersOwnDataAndKeepsItsOrder) {
  // An element is a run of ranks, its first and its end. Only neighbouring runs join.
  const ElementType runs{"runs", Bytes{2}, [](ReduceOp, ConstByteSpan left, ByteSpan right) {
                           for (std::size_t at = 0; at < right.size(); at += 2)
                             right[at] = left[at + 1] == right[at] ? left[at] : 255;
                         }};
  Problem problem = problem_of(13, 60);
  problem.width = Bytes{3};
  problem.reduction.type = &runs;
  for (const Row& row : rows()) {
    if (!row.collective->name.ends_with("scan")) continue;
    Memories memories;
    for (int rank = 0; rank < problem.ranks; ++rank) {
      auto& memory = memories.emplace_back(row.algorithm->memory(problem, Rank{rank}).value);
      for (int at = 0; at < 60; ++at) memory[at] = rank + at % 2;
    }
    row.run(problem, memories);
    for (int rank = 1; rank < problem.ranks; ++rank) {
      const int end = row.collective->name == "scan" ? rank + 1 : rank;
      for (int at = 0; at < 60; ++at) ASSERT_EQ(memories[rank][at], at % 2 * end) << row;
    }
  }
}

TEST(Collectives, AutoLeavesTheHardwareBarrierWhereThatIsOverATenthSlower) {
  Problem problem = problem_of(32, 0);  // Dissemination takes 40 cycles.
  problem.sync = Cycles{44};
  EXPECT_EQ(automatic_algorithm(named(collectives(), "barrier"), problem).name, "hardware");
  problem.sync = Cycles{45};
  EXPECT_EQ(automatic_algorithm(named(collectives(), "barrier"), problem).name, "dissemination");
}

}  // namespace
}  // namespace mpesim::ideal
