#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "models/workload/unmatched.h"
#include "tests/interconnects/setups.h"
#include "tests/support/arbitrary.h"
#include "tests/support/programs.h"

namespace mpesim {
namespace {

constexpr int most_nics = 3;

/// A machine of each kind of interconnect, with several NICs.
class RailedMachines {
 public:
  RailedMachines() {
    using enum InterconnectKind;
    for (const InterconnectKind kind : {crossbar, bus, network}) {
      platforms_.emplace_back(sc_core::sc_gen_unique_name("soc"), context_, 6,
                              std::bind_front(make_interconnect, kind), nullptr, false, most_nics);
    }
  }

  Verdict attempt(const Program& program, const Conditions& conditions) {
    Platform& platform = platforms_[static_cast<int>(interconnect_for(conditions.machine.bus))];
    ProgramWorkload workload(program, {conditions.machine});
    platform.load(conditions.machine, workload);
    context_.queue.shuffle(conditions.shuffle);
    sc_core::sc_start();
    return platform.finish();
  }

 private:
  Context context_;
  std::deque<Platform> platforms_;
};

Line on_nic(int nic, Line line) {
  line.instruction.nic = nic;
  return line;
}

Conditions any_interconnect(int nodes) {
  constexpr std::array kinds{Topology::crossbar, Topology::shared, Topology::ring};
  return on(kinds.at(arbitrary::between(0, 2)), nodes);
}

/// Each receive has exactly the room of the message that MPI's order gives it.
std::vector<Lines> any_messages(int count, int nics) {
  std::vector<Lines> nodes(count);
  const bool by_tag = arbitrary::between(0, 1) == 0;
  for (int step = arbitrary::between(1, 20); step > 0; --step) {
    const int from = arbitrary::between(0, count - 1);
    const int to = (from + arbitrary::between(1, count - 1)) % count;
    const int size = arbitrary::between(0, 200);
    const int tag = by_tag ? step : arbitrary::between(-1, 1);
    nodes[from].push_back(on_nic(arbitrary::between(0, nics - 1), op::send(to, size, tag)));
    const bool is_wild = arbitrary::between(0, 1) == 0;
    nodes[to].push_back(
        op::recv(is_wild && by_tag ? op::any : from, size, is_wild && !by_tag ? op::any : tag));
  }
  return nodes;
}

/// Each operation requires the one before it, or its start.
Program in_listed_order(const std::vector<Lines>& nodes) {
  std::vector<std::vector<Dependency>> edges(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (std::uint32_t then = 1; then < nodes[node].size(); ++then)
      edges[node].push_back({then - 1, then, arbitrary::between(0, 2) > 0});
  }
  return graph_of(nodes, edges);
}

TEST(Nics, EveryMessageArrivesWhateverTheOrderOfEventsInACycle) {
  RailedMachines machines;
  for_all(400, [&] {
    Conditions conditions = any_interconnect(arbitrary::between(2, 6));
    const Program program = in_listed_order(any_messages(conditions.machine.nodes, most_nics));
    const Verdict verdict = machines.attempt(program, conditions);
    RC_ASSERT(verdict.outcome == Outcome::ok);
    conditions.shuffle = Random(1);
    RC_ASSERT(machines.attempt(program, conditions) == verdict);
  });
}

TEST(Nics, CopiesOfAScheduleOnNicsOfTheirOwnTakeTheTimeOfOne) {
  RailedMachines machines;
  for_all(200, [&] {
    const int count = arbitrary::between(2, 6);
    const Conditions conditions = any_interconnect(count);
    std::vector<Lines> one(count);
    std::vector<Lines> copies(count);
    for (int from = 0; from < count; ++from) {
      const int to = (from + arbitrary::between(1, count - 1)) % count;
      const int size = arbitrary::between(0, 200);
      one[from].push_back(op::send(to, size));
      one[to].push_back(op::recv(op::any, 200));
      for (int nic = 0; nic < most_nics; ++nic) {
        copies[from].push_back(on_nic(nic, op::send(to, size)));
        copies[to].push_back(op::recv(op::any, 200));
      }
    }
    const Verdict verdict = machines.attempt(graph_of(copies, {}), conditions);
    RC_ASSERT(verdict.outcome == Outcome::ok);
    RC_ASSERT(verdict.cycles == machines.attempt(graph_of(one, {}), conditions).cycles);
  });
}

TEST(Nics, UnmatchedFindsWhatASearchInOrderDoes) {
  for_all(200, [] {
    Unmatched<int> index;
    std::vector<std::array<int, 3>> list;
    for (int step = 0; step < 40; ++step) {
      const int source = arbitrary::between(-1, 3);
      const int tag = arbitrary::between(-2, 2);
      if (arbitrary::between(0, 1) == 0) {
        index.add(NodeId{source}, tag, step);
        list.push_back({source, tag, step});
        continue;
      }
      const auto agree = [](int one, int other) {
        return one == other || one == -1 || other == -1;
      };
      const auto first = std::ranges::find_if(
          list, [&](const auto& it) { return agree(it[0], source) && agree(it[1], tag); });
      const auto taken = index.take_oldest(NodeId{source}, tag);
      RC_ASSERT((taken ? taken->item : -1) == (first != list.end() ? (*first)[2] : -1));
      if (taken) list.erase(first);
    }
  });
}

}  // namespace
}  // namespace mpesim
