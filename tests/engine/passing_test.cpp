// The rules of "Sends that pass" and "Eager sends" in docs/model.md. A transfer takes 7 + W cycles,
// of which 4 + W come after its request has arrived and its receive is armed.

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "models/probe/recorder.h"
#include "tests/interconnects/setups.h"
#include "tests/support/arbitrary.h"
#include "tests/support/jitter.h"

namespace mpesim {
namespace {

using op::compute, op::fwd, op::recv, op::send, op::start;
using testing::ElementsAre;

struct EngineRecorder final : Recorder {
  void noted(Cycles /*now*/, const Note& note) override { ++notes[note.happening]; }
  void completed(Cycles /*now*/, NodeId /*node*/, const Operation& operation, OperationKey /*key*/,
                 SpanId /*cause*/) override {
    if (operation.code == Opcode::recv) received.push_back(operation.buffer.size.value);
  }

  std::map<NoteKind, int> notes;
  std::vector<std::uint64_t> received;
};

Line chain(std::string_view algorithm, std::uint64_t size = 4) {
  return op::call(broadcast_of(algorithm, size));
}

class Passing : public testing::Test {
 protected:
  Verdict attempt(const std::vector<Lines>& nodes) {
    recorder = EngineRecorder();
    Conditions conditions = on(topology, static_cast<int>(nodes.size()), arbiter);
    conditions.machine.engine = engine;
    conditions.observer = &recorder;
    return verdict = rigs[conditions].attempt(program_of(nodes), conditions);
  }

  std::vector<std::uint64_t> done(const std::vector<Lines>& nodes) {
    EXPECT_EQ(attempt(nodes).outcome, Outcome::ok) << verdict;
    std::vector<std::uint64_t> cycles;
    for (const NodeUsage& node : verdict.nodes) cycles.push_back(node.done.value);
    return cycles;
  }

  Rigs rigs{4};
  std::string_view arbiter = "round_robin";
  Topology topology = Topology::crossbar;
  EngineSettings engine;
  EngineRecorder recorder;
  Verdict verdict;
};

TEST_F(Passing, TheNextSendReachesTheHeadInTheCycleOfTheHeldRequest) {
  const std::vector<Lines> nodes{
      {start(send(1, 4)), send(2, 4)}, {compute(20), recv(0, 4)}, {recv(0, 4)}};
  EXPECT_THAT(done(nodes), ElementsAre(28, 28, 11));
  engine.sends = Sends::in_order;
  EXPECT_THAT(done(nodes), ElementsAre(36, 28, 36));
}

TEST_F(Passing, AReceiveThatIsPostedButNotArmedKeepsTheSendAtTheHead) {
  EXPECT_THAT(done({{start(send(1, 4)), send(2, 4)}, {compute(3), recv(0, 4)}, {recv(0, 4)}}),
              ElementsAre(19, 11, 19));
}

TEST_F(Passing, OnANetworkTheSenderHearsAsLateAsFromAControlMessage) {
  topology = Topology::mesh;
  const auto second_done = [&](const Lines& sender, const Lines& first) {
    return done({sender, first, {recv(0, 4)}, {}})[2];
  };
  const std::uint64_t alone = second_done({send(2, 4)}, {});
  // A control message to a neighbour takes 10 cycles.
  EXPECT_EQ(second_done({start(send(1, 4)), send(2, 4)}, {compute(500), recv(0, 4)}),
            alone + 3 + 2 * 10);
}

TEST_F(Passing, ASendStepsAsideWhenAnotherTakesTheReceiveThatMatchedIt) {
  EXPECT_THAT(done({{recv(op::any, 4), compute(100), recv(op::any, 4)},
                    {send(0, 4)},
                    {start(send(0, 4)), send(3, 4)},
                    {recv(2, 4)}}),
              ElementsAre(116, 8, 116, 11));
}

TEST_F(Passing, AReceiveTakesOneSendersMessagesInOrder) {
  done({{start(send(1, 1, 5)), start(send(1, 2, 6)), start(send(1, 3, 5)), start(send(1, 4, 6))},
        {compute(50), recv(0, 9, 6), recv(0, 9, op::any), recv(op::any, 9, op::any),
         recv(0, 9, 6)}});
  EXPECT_THAT(recorder.received, ElementsAre(2, 1, 3, 4));
}

TEST_F(Passing, MatchedHeldSendsTakeTheTransmitPortOldestFirst) {
  // Node 3's transfer has the port from 9 to 113. Node 2 asks for its message before node 1 does.
  EXPECT_THAT(done({{start(send(1, 4)), start(send(2, 4)), send(3, 400)},
                    {compute(50), recv(0, 4)},
                    {compute(20), recv(0, 4)},
                    {recv(0, 400)}}),
              ElementsAre(123, 118, 123, 113));
}

TEST_F(Passing, AReceiverDoesNotKeepItsPortWhileTheSendersIsTaken) {
  EXPECT_THAT(done({{start(send(1, 4)), send(2, 400)},
                    {compute(20), start(recv(0, 4)), recv(3, 4)},
                    {recv(0, 400)},
                    {compute(40), send(1, 4)}}),
              ElementsAre(115, 115, 110, 48));
}

TEST_F(Passing, ASenderDoesNotKeepItsPortWhileTheReceiversIsTaken) {
  // When node 0's port comes free, at 113, node 1's is taken until 247. So node 2 goes first.
  EXPECT_THAT(done({{start(send(1, 4)), start(send(2, 4)), send(3, 400)},
                    {compute(20), start(recv(0, 4)), recv(3, 800)},
                    {compute(20), recv(0, 4)},
                    {start(recv(0, 400)), compute(40), send(1, 800)}}),
              ElementsAre(252, 252, 118, 247));
}

TEST_F(Passing, AHeldSendCountsInNeitherTheStatusNorTheStart) {
  const Line apoc = chain("apoc");
  const std::vector<std::uint64_t> alone = done({{compute(9), apoc}, {apoc}, {apoc}});
  EXPECT_THAT(done({{compute(9), apoc}, {start(send(2, 64)), apoc}, {apoc, recv(1, 64)}}),
              ElementsAre(alone[0], alone[1] + 23, alone[2] + 23));
  EXPECT_THAT(recorder.latches().at(0).remaining, testing::Each(Bytes{}));
}

TEST_F(Passing, AChainThatLacksAMemberLetsASendPass) {
  const Line ap = chain("ap");
  EXPECT_THAT(done({{start(ap), send(1, 4)}, {recv(0, 4), ap}}), ElementsAre(17, 17));
  EXPECT_THAT(recorder.notes[NoteKind::step_aside], 1);
  EXPECT_THAT(done({{start(ap), send(1, 4)}, {start(ap), recv(0, 4)}}), ElementsAre(17, 17));
  EXPECT_THAT(recorder.notes[NoteKind::step_aside], 0);
}

TEST_F(Passing, ABodyStoresABurstUntilItsPortIsFree) {
  // The burst reaches node 1 while its send to node 3 is under way, until cycle 107.
  Line ap = chain("ap", 40);
  ap.call->group = {NodeId{0}, NodeId{1}, NodeId{2}};
  EXPECT_THAT(done({{ap}, {start(ap), send(3, 400)}, {compute(10), ap}, {recv(1, 400)}}),
              ElementsAre(30, 119, 119, 107));
}

TEST_F(Passing, ASendThatHasPassedChainsDoesNotHoldThemUp) {
  Line ap = chain("ap");
  ap.call->group = {NodeId{0}, NodeId{1}};
  EXPECT_THAT(done({{compute(10), ap, ap}, {start(ap), start(ap), send(2, 400)}, {recv(1, 400)}}),
              ElementsAre(10 + 9 + 9, 107, 107));
}

TEST_F(Passing, ACollectivesSendsKeepTheirOrderButLetOthersPass) {
  Line tree = chain("sequential");
  tree.call->barrier = false;
  // The tree's send to node 1 is held, and its send to node 2 stays behind that. The other passes.
  EXPECT_THAT(
      done({{start(tree), compute(10), send(2, 4)}, {compute(50), tree}, {recv(0, 4), tree}}),
      ElementsAre(67, 59, 67));
  EXPECT_EQ(recorder.notes[NoteKind::step_aside], 1);
}

class EagerSends : public Passing {
 protected:
  EagerSends() { engine.eager_bytes = Bytes{64}; }

  std::uint64_t peak(int node) const { return verdict.nodes[node].peak_buffered.value; }
};

TEST_F(EagerSends, OnlyMessagesUpToTheLimitGoWithoutTheirReceive) {
  EXPECT_THAT(done({{send(1, 64)}, {compute(100), recv(0, 64)}}), ElementsAre(23, 103));
  EXPECT_EQ(peak(1), 64U);
  EXPECT_THAT(done({{send(1, 65)}, {compute(100), recv(0, 65)}}), ElementsAre(124, 124));
  EXPECT_EQ(peak(1), 0U);
  engine.eager_bytes = Bytes{};
  EXPECT_THAT(done({{send(1, 0)}, {compute(100), recv(0, 0)}}), ElementsAre(107, 107));
}

TEST_F(EagerSends, AMessageInTheBufferLeavesOtherSendersToTheArbiter) {
  // Node 2's request is the older, but node 1 would be next in turn.
  const std::vector<Lines> nodes{
      {compute(50), recv(op::any, 400), recv(op::any, 400), recv(3, 4, 7)},
      {compute(10), send(0, 400)},
      {send(0, 400)},
      {send(0, 4, 7)}};
  arbiter = "oldest";
  EXPECT_THAT(done(nodes), ElementsAre(267, 264, 157, 8));
}

TEST_F(EagerSends, TheArbiterChoosesAmongBufferedMessages) {
  arbiter = "oldest";
  done(
      {{compute(50), recv(op::any, 8), recv(op::any, 8)}, {compute(20), send(0, 4)}, {send(0, 8)}});
  EXPECT_THAT(recorder.received, ElementsAre(8, 4));
}

TEST_F(EagerSends, AReceiveIsDoneWhenItIsArmedAndTheLastWordIsThere) {
  EXPECT_THAT(done({{send(1, 64)}, {compute(10), recv(0, 64)}}), ElementsAre(23, 23));
  EXPECT_THAT(done({{send(1, 64)}, {recv(0, 64)}}), ElementsAre(23, 23));
  EXPECT_EQ(peak(1), 0U);
}

TEST_F(EagerSends, ABufferedMessageNeedsNoPort) {
  EXPECT_THAT(done({{start(recv(2, 400)), compute(50), recv(1, 4), compute(500)},
                    {send(0, 4)},
                    {compute(10), send(0, 400)}}),
              ElementsAre(553, 8, 117));
}

TEST_F(EagerSends, ThePeakIsOfWhatWaitsAtOnce) {
  done({{send(1, 10), send(1, 20), compute(200), send(1, 25)},
        {compute(100), recv(0, 64), recv(0, 64), compute(200), recv(0, 64)}});
  EXPECT_EQ(peak(1), 30U);
}

TEST_F(EagerSends, OneDoesNotOvertakeAnEarlierLongMessage) {
  done({{start(send(1, 100)), send(1, 4)}, {compute(50), recv(0, 100), recv(0, 100)}});
  EXPECT_THAT(recorder.received, ElementsAre(100, 4));
}

TEST_F(EagerSends, AFwdSendsOnWhatWasBuffered) {
  EXPECT_THAT(done({{send(1, 64)}, {compute(100), fwd(0, 2, 64)}, {recv(1, 64)}}),
              ElementsAre(23, 123, 123));
}

TEST_F(EagerSends, OneThatIsNeverReceivedIsADeadlock) {
  EXPECT_EQ(attempt({{send(1, 4, 7)}, {}}).outcome, Outcome::deadlock);
  EXPECT_THAT(describe_deadlock(verdict.waits, 9),
              testing::StartsWith("node 0, in its eager Send of 4 bytes to node 1 with tag 7"));
}

/// Many messages among a few nodes, posted at random times, so that ports are often both wanted.
Program crowded_program(int nodes, bool senders_wait) {
  using arbitrary::between;
  std::vector<Lines> lines(nodes);
  const auto insert = [&](int node, const Line& line) {
    lines[node].insert(lines[node].begin() + between(0, static_cast<int>(lines[node].size())),
                       line);
  };
  const bool has_wildcards = between(0, 1) == 0;
  for (int count = between(1, 60); count > 0; --count) {
    const int from = between(0, nodes - 1);
    const int to = between(0, nodes - 1);
    const int tag = between(0, 3);
    const Line sending = send(to, between(0, 1) == 0 ? between(0, 12) : between(0, 200), tag);
    insert(from, start(sending));
    if (senders_wait) lines[from].push_back(compute(between(0, 40)));
    insert(to, start(recv(has_wildcards ? op::any : from, 200, tag)));
    insert(to, compute(between(0, 40)));
  }
  const Line call = start(chain(between(0, 1) == 0 ? "apoc" : "apoc_eager", 40));
  for (int count = between(0, 2); count > 0; --count) {
    for (int node = 0; node < nodes; ++node) insert(node, call);
  }
  return program_of(lines);
}

Conditions any_machine() {
  using arbitrary::between;
  Conditions conditions = arbitrary::conditions(2, 6);
  Machine& machine = conditions.machine;
  constexpr std::array kinds{Topology::crossbar, Topology::crossbar, Topology::shared,
                             Topology::mesh};
  machine.bus.topology = kinds.at(between(0, kinds.size() - 1));
  machine.arbiter = arbiters()[between(0, static_cast<int>(arbiters().size()) - 1)].make;
  if (machine.bus.is_network() || between(0, 2) == 0) machine.packet = arbitrary::packet(machine);
  machine.engine.eager_bytes = Bytes(between(0, 1) * between(1, 100));
  return conditions;
}

TEST(CrowdedPrograms, FinishWhateverTheOrderOfEvents) {
  Rigs rigs(6);
  int declines = 0;
  for_all(300, [&] {
    Conditions conditions = any_machine();
    const Program program =
        crowded_program(conditions.machine.nodes, arbitrary::between(0, 1) == 0);
    EngineRecorder recorder;
    conditions.observer = &recorder;
    const Verdict verdict = rigs[conditions].run(program, conditions);
    declines += recorder.notes[NoteKind::decline];
    conditions.shuffle = Random(1);
    RC_ASSERT(rigs[conditions].run(program, conditions) == verdict);
  });
  EXPECT_GT(declines, 100);
}

TEST(CrowdedPrograms, FinishOverAnyLawfulInterconnect) {
  Jitter jitter;
  Rig rig(6, Platform::with<Crossbar>, &jitter);
  for_all(100, [&] {
    Conditions conditions = any_machine();
    conditions.machine.bus.topology = Topology::crossbar;
    rig.run(crowded_program(conditions.machine.nodes, false), conditions);
  });
}

TEST(InOrder, IsWhatARunTakesInWhichNothingPasses) {
  Rigs rigs(6);
  int compared = 0;
  for_all(600, [&] {
    Conditions conditions = any_machine();
    const Program program = arbitrary::program(conditions.machine.nodes);
    EngineRecorder independent;
    conditions.observer = &independent;
    const Verdict verdict = rigs[conditions].run(program, conditions);
    if (independent.notes[NoteKind::step_aside] > 0) return;

    EngineRecorder in_order;
    conditions.observer = &in_order;
    conditions.machine.engine.sends = Sends::in_order;
    const Verdict released = rigs[conditions].run(program, conditions);
    RC_ASSERT(released == verdict);
    ++compared;
  });
  EXPECT_GT(compared, 10);
}

}  // namespace
}  // namespace mpesim
