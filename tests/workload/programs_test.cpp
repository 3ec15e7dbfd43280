// The rules of "One transfer" and "In programs" in docs/model.md, on the paper's engine. A transfer
// takes 7 + W cycles.

#include "tests/support/programs.h"

#include <gmock/gmock.h>

#include "models/probe/recorder.h"
#include "tests/support/rig.h"

namespace mpesim {
namespace {

using op::any, op::compute, op::fwd, op::recv, op::repeat, op::send, op::start;
using testing::ElementsAre;
using testing::HasSubstr;

Line bcast(std::string_view algorithm, std::uint64_t size = 4, int root = 0,
           std::initializer_list<int> group = {}) {
  Call call = broadcast_of(algorithm, size, root);
  for (const int member : group) call.group.emplace_back(member);
  return op::call(call);
}

struct ReceiveRecorder final : Recorder {
  void completed(Cycles /*now*/, NodeId /*node*/, const Operation& operation, OperationKey /*key*/,
                 SpanId /*cause*/) override {
    if (operation.code == Opcode::recv) taken.emplace_back(operation.id, operation.peer.value);
  }

  std::vector<std::pair<int, int>> taken;
};

class Programs : public testing::Test {
 protected:
  Verdict attempt(const Program& program) {
    recorder = ReceiveRecorder();
    Conditions conditions = on_nodes(static_cast<int>(program.listed.size()));
    conditions.machine.engine.sends = Sends::in_order;
    conditions.observer = &recorder;
    return rig.attempt(program, conditions);
  }

  /// The cycle at which each node is done.
  std::vector<std::uint64_t> done_in(const Program& program) {
    const Verdict verdict = attempt(program);
    EXPECT_EQ(verdict.outcome, Outcome::ok) << verdict;
    std::vector<std::uint64_t> cycles;
    for (const NodeUsage& node : verdict.nodes) cycles.push_back(node.done.value);
    return cycles;
  }
  std::vector<std::uint64_t> done(const std::vector<Lines>& nodes) {
    return done_in(program_of(nodes));
  }

  std::string deadlock(const std::vector<Lines>& nodes) {
    const Verdict verdict = attempt(program_of(nodes));
    EXPECT_EQ(verdict.outcome, Outcome::deadlock);
    return describe_deadlock(verdict.waits, 10);
  }

  /// For each receive of the last run as it completed, its line and its sender.
  std::vector<std::pair<int, int>> receives() const { return recorder.taken; }

  std::vector<int> chain() const { return numbers_of(recorder.latches().back().chain); }

  Rig rig{4};
  ReceiveRecorder recorder;
};

using Taken = std::vector<std::pair<int, int>>;

TEST_F(Programs, BothSidesOfATransferFinishTogetherAfterTheLaterPostsIt) {
  EXPECT_THAT(done({{send(1, 64)}, {recv(0, 64)}}), ElementsAre(23, 23));
  EXPECT_THAT(done({{send(1, 61)}, {compute(10), recv(0, 64)}}), ElementsAre(33, 33));
  EXPECT_THAT(done({{compute(10), send(1, 64)}, {recv(0, 64)}}), ElementsAre(33, 33));
  EXPECT_THAT(done({{send(1, 0)}, {recv(0, 0)}}), ElementsAre(7, 7));
}

TEST_F(Programs, OnlyBlockingOperationsHoldTheCore) {
  const Lines receiver{recv(0, 64)};
  EXPECT_THAT(done({{send(1, 64), compute(100)}, receiver}), ElementsAre(123, 23));
  EXPECT_THAT(done({{start(send(1, 64)), compute(100)}, receiver}), ElementsAre(100, 23));
  EXPECT_THAT(done({{start(send(1, 64)), op::wait(), compute(1)}, receiver}), ElementsAre(24, 23));
  EXPECT_THAT(done({{bcast("ap"), compute(5)}, {start(bcast("ap")), compute(50)}}),
              ElementsAre(14, 50));
}

TEST_F(Programs, CyclesIncludeTransfersStillOutstanding) {
  EXPECT_EQ(attempt(program_of({{start(send(1, 64))}, {start(recv(0, 64))}})).cycles, Cycles{23});
}

TEST_F(Programs, TheTwoPortsWorkAtOnce) {
  EXPECT_THAT(done({{start(send(1, 64)), recv(1, 64)}, {start(send(0, 64)), recv(0, 64)}}),
              ElementsAre(23, 23));
  EXPECT_THAT(done({{start(send(0, 64)), recv(0, 64)}, {}}), ElementsAre(23, 0));
}

TEST_F(Programs, SendsLeaveInOrderButReceivesNeedNotFinishSo) {
  EXPECT_THAT(done({{start(send(1, 4)), send(2, 4)}, {compute(20), recv(0, 4)}, {recv(0, 4)}}),
              ElementsAre(36, 28, 36));
  EXPECT_THAT(done({{start(recv(1, 4)), recv(2, 4)}, {compute(50), send(0, 4)}, {send(0, 4)}}),
              ElementsAre(58, 58, 8));
}

TEST_F(Programs, ReceivesMatchBySourceAndTagOldestFirst) {
  done({{send(1, 4, 7), send(1, 4, 8), send(1, 4, 8), send(1, 4, 9)},
        {start(recv(any, 4, 8)), start(recv(0, 4, 7)), start(recv(0, 4, any)), recv(0, 4, 9)}});
  EXPECT_EQ(receives(), (Taken{{1, 0}, {0, 0}, {2, 0}, {3, 0}}));
}

TEST_F(Programs, AReceivePortIsSharedRoundRobin) {
  const Lines twice{repeat(2, 1), send(0, 4)};
  EXPECT_THAT(done({{repeat(6, 1), start(recv(any, 4))}, twice, twice, twice}),
              ElementsAre(33, 23, 28, 33));
  EXPECT_EQ(receives(), (Taken{{1, 1}, {1, 2}, {1, 3}, {1, 1}, {1, 2}, {1, 3}}));
}

TEST_F(Programs, AMessageLongerThanItsReceiveIsAFault) {
  EXPECT_EQ(attempt(program_of({{send(1, 9)}, {recv(0, 8)}})).fault,
            "node 1 was sent 9 bytes by node 0, but its receive has room for 8");
}

TEST_F(Programs, OffsetsLetANodePassOnWhatItReceived) {
  const auto at_8 = [](Line line) {
    line.instruction.offset = Bytes{8};
    return line;
  };
  EXPECT_THAT(done({{send(1, 4)}, {at_8(recv(0, 4)), at_8(send(2, 4))}, {recv(1, 4)}}),
              ElementsAre(8, 16, 16));
  const Lines too_soon{start(at_8(send(2, 4))), at_8(recv(0, 4))};
  EXPECT_THAT(attempt(program_of({{send(1, 4)}, too_soon, {compute(20), recv(1, 4)}})).fault,
              HasSubstr("node 2 did not receive the bytes"));
}

TEST_F(Programs, AFwdPassesWordsOnAsTheyArrive) {
  EXPECT_THAT(done({{send(1, 64)}, {fwd(0, 2, 64)}, {recv(1, 64)}}), ElementsAre(25, 25, 25));
}

TEST_F(Programs, RepeatsNest) {
  EXPECT_THAT(done({{repeat(3, 4), repeat(2, 2), send(1, 4), recv(1, 4), compute(10), compute(1)},
                    {repeat(0, 1), compute(999), repeat(6, 2), recv(0, 4), send(0, 4)}}),
              ElementsAre(127, 116));
}

TEST_F(Programs, AnIsendBeforeABcastReordersTheChain) {
  const Line apoc = bcast("apoc");
  EXPECT_THAT(done({{apoc}, {start(send(2, 32)), apoc}, {start(recv(1, 32)), apoc}, {apoc}}),
              testing::Each(26));
  EXPECT_THAT(chain(), ElementsAre(0, 2, 3, 1));
}

TEST_F(Programs, RemainingBytesFallAWordACycle) {
  const Line apoc = bcast("apoc");
  const auto remaining_at = [&](std::uint64_t cycle) {
    done({{compute(cycle), apoc},
          {repeat(2, 1), start(send(2, 64)), apoc},
          {repeat(2, 1), start(recv(1, 64)), apoc}});
    EXPECT_EQ(recorder.latches().at(0).cycle, Cycles{cycle});
    const std::vector<Bytes>& left = recorder.latches().at(0).remaining;
    return std::pair<int, int>(left[1].value, left[2].value);
  };
  EXPECT_EQ(remaining_at(2), std::pair(128, 0));
  EXPECT_EQ(remaining_at(3), std::pair(128, 64));
  EXPECT_EQ(remaining_at(5), std::pair(128, 64));
  EXPECT_EQ(remaining_at(9), std::pair(112, 48));
  EXPECT_EQ(remaining_at(22), std::pair(64, 0));
  EXPECT_EQ(remaining_at(29), std::pair(60, 60));
}

TEST_F(Programs, LateNodesUseTheLatchedRegister) {
  const Line apoc = bcast("apoc");
  done({{apoc}, {compute(1), start(send(2, 32)), apoc}, {start(recv(1, 32)), apoc}});
  EXPECT_THAT(chain(), ElementsAre(0, 1, 2));
}

TEST_F(Programs, AnEarlierAtomicBurstDoesNotCount) {
  const Lines lines{start(bcast("apoc", 1024)), compute(30), bcast("apoc", 4, 1)};
  EXPECT_THAT(done({lines, lines, lines}), testing::Each(266 + 11));
  EXPECT_THAT(recorder.latches().at(1).remaining, testing::Each(Bytes{}));
}

TEST_F(Programs, ANodeStartsOnceItAndTheRootHavePostedAndItsPortIsFree) {
  const Line apoc = bcast("apoc");
  EXPECT_THAT(done({{compute(10), apoc}, {apoc}, {apoc}}), testing::Each(21));
  EXPECT_THAT(done({{apoc}, {apoc}, {compute(10), apoc}}), testing::Each(20));
  const Line pair = bcast("apoc", 4, 0, {0, 1});
  EXPECT_THAT(done({{pair}, {start(recv(2, 64)), compute(4), pair}, {send(1, 64)}}),
              ElementsAre(32, 32, 23));
}

TEST_F(Programs, PostedReceivesAreServedUntilTheBurstStarts) {
  const Line pair = bcast("apoc", 400, 0, {0, 1});
  const Lines member{start(recv(2, 4)), pair};
  const Lines outsider{compute(10), send(1, 4)};
  EXPECT_THAT(done({{compute(50), pair}, member, outsider}), ElementsAre(158, 158, 18));
  EXPECT_THAT(done({{pair}, member, outsider}), ElementsAre(108, 113, 113));
}

TEST_F(Programs, ASendAfterAnIbcastOvertakesSingleTransfersButNotAChain) {
  const auto send_after = [](const Line& line) {
    return std::vector<Lines>{{start(line), send(1, 4)}, {line, recv(0, 4)}};
  };
  EXPECT_THAT(done(send_after(bcast("apoc"))), ElementsAre(17, 17));
  EXPECT_THAT(deadlock(send_after(bcast("binomial"))), HasSubstr("cycle of waits: 0 -> 1 -> 0"));
}

TEST_F(Programs, GroupsBroadcastSideBySide) {
  const Lines even{bcast("ap", 4, 2, {0, 2})};
  const Lines odd{bcast("binomial", 64, 1, {1, 3})};
  EXPECT_THAT(done({even, odd, even, odd}), ElementsAre(9, 24, 9, 24));
}

TEST_F(Programs, BcastsThatDisagreeNeverPair) {
  for (const Line& other : {bcast("ap", 8), bcast("apoc"), bcast("ap", 4, 1)}) {
    const Verdict verdict = attempt(program_of({{bcast("ap")}, {compute(1), other}}));
    EXPECT_EQ(verdict.outcome, Outcome::deadlock);
    EXPECT_THAT(describe_deadlock(verdict.waits, 10),
                HasSubstr("the same root, size and algorithm"));
  }
}

TEST_F(Programs, AnUnmatchedOperationIsADeadlock) {
  EXPECT_EQ(deadlock({{start(send(1, 4, 7))}, {compute(3)}}),
            "node 0, in its Send of 4 bytes to node 1 with tag 7, waits for a ready from node 1\n"
            "no cycle of waits: an operation has no partner");
  EXPECT_EQ(deadlock({{bcast("ap")}, {start(recv(any, 4, any)), bcast("ap")}}),
            "node 1, in its Recv of 4 bytes from any node with any tag, waits for a request\n"
            "no cycle of waits: an operation has no partner");
  EXPECT_THAT(deadlock({{}, {bcast("apoc")}}), HasSubstr("waits for node 0 to post it"));
  EXPECT_THAT(deadlock({{bcast("ap")}, {}}), HasSubstr("waits for node 1 to reach the barrier"));
}

TEST_F(Programs, ACycleOfWaitsIsNamed) {
  EXPECT_THAT(
      deadlock({{send(1, 4), recv(2, 4)}, {send(2, 4), recv(0, 4)}, {send(0, 4), recv(1, 4)}}),
      testing::EndsWith("cycle of waits: 0 -> 1 -> 2 -> 0"));
}

TEST_F(Programs, ASendPostedBeforeABcastMustFinishBeforeIt) {
  const Line eager = bcast("apoc_eager");
  EXPECT_EQ(deadlock({{start(send(1, 4)), eager}, {eager, recv(0, 4)}, {eager}}),
            "node 0, in its Send of 4 bytes to node 1, waits for a ready from node 1\n"
            "node 0, in its Bcast of 4 bytes from node 0, waits for the Send of 4 bytes to node 1 "
            "ahead of it in the queue\n"
            "node 1, in its Bcast of 4 bytes from node 0, waits for a request from node 0\n"
            "node 2, in its Bcast of 4 bytes from node 0, waits for data from node 1\n"
            "cycle of waits: 0 -> 1 -> 0");
}

TEST_F(Programs, AGraphPostsWhatIsReadyInFileOrder) {
  const std::vector<Lines> nodes{{send(2, 4), send(1, 4), compute(5)}, {recv(0, 4)}, {recv(0, 4)}};
  EXPECT_THAT(done_in(graph_of(nodes, {})), ElementsAre(16, 16, 8));
  EXPECT_THAT(done_in(graph_of(nodes, {{{2, 1}, {2, 0}}})), ElementsAre(21, 21, 13));
  EXPECT_THAT(done_in(graph_of(nodes, {{{1, 0}, {0, 2}}})), ElementsAre(21, 8, 16));
  EXPECT_THAT(done_in(graph_of(nodes, {{{1, 0, true}, {0, 2, true}}})), ElementsAre(16, 8, 16));
}

TEST_F(Programs, ACoreComputesOneThingAtATime) {
  EXPECT_THAT(
      done_in(graph_of({{compute(10), compute(20), send(1, 4)}, {recv(0, 4)}}, {{{1, 2, true}}})),
      ElementsAre(30, 18));
}

TEST_F(Programs, UsageShowsWhoWaited) {
  const Verdict verdict = attempt(program_of({{send(1, 62)}, {compute(10), recv(0, 64)}}));
  EXPECT_EQ(verdict.nodes[0].transmit, (PortUsage{1, Bytes{62}, Cycles{16}, Cycles{10}}));
  EXPECT_EQ(verdict.nodes[1].receive, (PortUsage{1, Bytes{62}, Cycles{16}, Cycles{0}}));
  EXPECT_EQ(verdict.nodes[1].computing, Cycles{10});

  // A port that is carrying words is busy, and is not also waiting.
  const Verdict busy = rig.run(program_of({{send(1, 4)}, {recv(0, 4)}}), on_nodes(2, {{1, 400}}));
  EXPECT_EQ(busy.nodes[0].transmit.waiting, Cycles{97});
  EXPECT_EQ(busy.nodes[1].receive, (PortUsage{1, Bytes{4}, Cycles{101}, Cycles{0}}));
}

}  // namespace
}  // namespace mpesim
