#include "models/probe/checkers.h"

#include <gmock/gmock.h>

#include "tests/support/jitter.h"
#include "tests/support/programs.h"
#include "tests/support/rig.h"

namespace mpesim {
namespace {

using sc_core::sc_time;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

/// Both peers of one checked hop. Each does just what the test says.
class BaseProtocol : public testing::Test,
                     public tlm::tlm_fw_transport_if<>,
                     public tlm::tlm_bw_transport_if<> {
 protected:
  using Answer = std::function<tlm::tlm_sync_enum(tlm::tlm_phase&, sc_time&)>;

  BaseProtocol() {
    peers_.initiator.bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
    peers_.target.bind(static_cast<tlm::tlm_fw_transport_if<>&>(*this));
    peers_.initiator.bind(checker.in);
    checker.out.bind(peers_.target);
    sc_core::sc_start();
  }

  Payload& fresh() {
    Payload& payload = pool_.carrying(tlm::TLM_WRITE_COMMAND, 0, 0);
    payload.acquire();
    return payload;
  }
  Payload& forward(Payload& payload, tlm::tlm_phase phase, sc_time delay = {}) {
    peers_.initiator->nb_transport_fw(payload, phase, delay);
    return payload;
  }
  Payload& backward(Payload& payload, tlm::tlm_phase phase, sc_time delay = {}) {
    peers_.target->nb_transport_bw(payload, phase, delay);
    return payload;
  }
  Payload& requested() { return forward(fresh(), tlm::BEGIN_REQ); }
  Payload& responded() {
    Payload& payload = requested();
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    return backward(payload, tlm::BEGIN_RESP);
  }

  /// Also starts afresh.
  void expect_caught(const char* breach) {
    EXPECT_THAT(std::exchange(breaches, {}), Contains(HasSubstr(breach)));
    checker.reset();
  }

  const sc_time later{10, sc_core::SC_NS};
  std::vector<std::string> breaches;
  BaseProtocolChecker checker{"checker", [this](const std::string& it) { breaches.push_back(it); }};
  Answer answer = [](tlm::tlm_phase&, sc_time&) { return tlm::TLM_ACCEPTED; };

 private:
  struct Peers : sc_core::sc_module {
    explicit Peers(const sc_core::sc_module_name& name) : sc_module(name) {}
    tlm::tlm_initiator_socket<> initiator;
    tlm::tlm_target_socket<> target;
  };

  tlm::tlm_sync_enum nb_transport_fw(Payload& /*payload*/, tlm::tlm_phase& phase,
                                     sc_time& delay) override {
    return answer(phase, delay);
  }
  tlm::tlm_sync_enum nb_transport_bw(Payload& /*payload*/, tlm::tlm_phase& /*phase*/,
                                     sc_time& /*delay*/) override {
    return tlm::TLM_ACCEPTED;
  }
  void b_transport(Payload& /*payload*/, sc_time& /*delay*/) override {}
  bool get_direct_mem_ptr(Payload& /*payload*/, tlm::tlm_dmi& /*dmi*/) override { return false; }
  unsigned transport_dbg(Payload& /*payload*/) override { return 0; }
  void invalidate_direct_mem_ptr(sc_dt::uint64 /*start*/, sc_dt::uint64 /*end*/) override {}

  PayloadPool pool_;
  Peers peers_{"peers"};
};

TEST_F(BaseProtocol, LawfulPeersPass) {
  forward(responded(), tlm::END_RESP);
  checker.expect_idle();
  EXPECT_THAT(breaches, IsEmpty());
}

TEST_F(BaseProtocol, AFaultyInitiatorIsCaught) {
  requested();
  requested();
  expect_caught("request exclusion");
  forward(requested(), tlm::END_RESP);
  expect_caught("END_RESP came before BEGIN_RESP");
  forward(requested(), tlm::END_REQ);
  expect_caught("wrong side");
  forward(backward(requested(), tlm::END_REQ), tlm::BEGIN_REQ);
  expect_caught("reused while open");
  forward(forward(responded(), tlm::END_RESP), tlm::BEGIN_REQ);
  expect_caught("not cleared");
  Payload bare;
  forward(bare, tlm::BEGIN_REQ);
  expect_caught("not held by a manager");
  bare.set_write();
  forward(bare, tlm::BEGIN_REQ);
  expect_caught("has no data");
  responded();
  checker.expect_idle();
  expect_caught("never finished");
  backward(requested(), tlm::END_REQ, later);
  requested();
  expect_caught("request exclusion");
}

TEST_F(BaseProtocol, AFaultyTargetIsCaught) {
  responded();
  responded();
  expect_caught("response exclusion");
  backward(responded(), tlm::END_REQ);
  expect_caught("twice, or out of order");
  backward(fresh(), tlm::END_REQ);
  expect_caught("no open transaction");
  backward(requested(), tlm::BEGIN_RESP);
  expect_caught("no status");
  backward(forward(fresh(), tlm::BEGIN_REQ, later), tlm::END_REQ);
  expect_caught("timed before");
  Payload& shortened = requested();
  shortened.set_data_length(1);
  backward(shortened, tlm::END_REQ);
  expect_caught("length changed");

  answer = [](tlm::tlm_phase& phase, sc_time& delay) {
    phase = tlm::END_REQ;
    delay = {};
    return tlm::TLM_ACCEPTED;
  };
  requested();
  expect_caught("TLM_ACCEPTED came with a change");
  forward(fresh(), tlm::BEGIN_REQ, later);
  expect_caught("shortened the delay");

  Payload& nested = fresh();
  answer = [&](tlm::tlm_phase&, sc_time&) {
    backward(nested, tlm::END_REQ);
    return tlm::TLM_ACCEPTED;
  };
  forward(nested, tlm::BEGIN_REQ);
  expect_caught("from within another");
}

/// The breaches of an 8-byte transfer from node 0 to node 1 in which these things happen: r, y and
/// c are a request, ready and complete sent, d is a word sent, capitals are their arrivals, and F
/// is a word taken in no time.
std::vector<std::string> breaches_of(std::string_view story) {
  using Kind = Control::Kind;
  std::vector<std::string> breaches;
  MessageChecker checker([&](const std::string& breach) { breaches.push_back(breach); });
  const Address out{NodeId{1}, NodeId{0}};
  const Address back{NodeId{0}, NodeId{1}};
  const Control request{.kind = Kind::request, .size = Bytes{8}};
  for (const char event : story) {
    switch (event) {
      case 'r': checker.control_sent(out.from, out, request); break;
      case 'R': checker.control_arrived(out.to, out, request); break;
      case 'y': checker.control_sent(back.from, back, {Kind::ready}); break;
      case 'Y': checker.control_arrived(back.to, back, {Kind::ready}); break;
      case 'c': checker.control_sent(back.from, back, {Kind::complete}); break;
      case 'C': checker.control_arrived(back.to, back, {Kind::complete}); break;
      case 'd': checker.packet_sent(out.from, out, Bytes{4}); break;
      default: checker.packet_taken(out, Bytes{4}, Cycles(event == 'D' ? 1 : 0), Cycles{1});
    }
  }
  checker.expect_idle();
  return breaches;
}

TEST(MessageProtocol, EveryStepOutOfTurnIsCaught) {
  EXPECT_THAT(breaches_of("rRyYdDdDcCrRyYddDDcC"), IsEmpty());
  for (const auto& [story, breach] : {std::pair{"rRr", "before the last transfer closed"},
                                      {"ry", "a ready came without a request"},
                                      {"R", "a message arrived that was not sent"},
                                      {"rRyd", "before its receiver was ready"},
                                      {"rRyYddd", "more was sent"},
                                      {"rRyYD", "data arrived that was not sent"},
                                      {"rRyYdF", "faster than a word a cycle"},
                                      {"rRyYddDc", "a complete came before the last word"},
                                      {"rRyYddDDc", "never closed"}}) {
    EXPECT_THAT(breaches_of(story), Contains(HasSubstr(breach))) << story;
  }
}

TEST(MessageProtocol, AMessageAtTheWrongNodeIsCaught) {
  std::vector<std::string> breaches;
  MessageChecker checker([&](const std::string& breach) { breaches.push_back(breach); });
  const Address address{NodeId{1}, NodeId{0}};
  checker.control_sent(NodeId{2}, address, {});
  checker.control_arrived(NodeId{2}, address, {});
  checker.packet_sent(NodeId{2}, address, Bytes{});
  checker.packet_arrived(NodeId{2}, address);
  EXPECT_THAT(breaches, Contains(HasSubstr("names another node as its source")).Times(2));
  EXPECT_THAT(breaches, Contains(HasSubstr("reached the wrong node")).Times(2));
}

class FaultyInterconnect : public testing::Test {
 protected:
  Jitter jitter;
  Rig rig{4, Platform::with<Crossbar>, &jitter};
};

TEST_F(FaultyInterconnect, OneThatChangesAMessageIsCaughtOnTheRig) {
  jitter.tamper = [](Link link, Payload& message) {
    if (link == Link::control && body_of<Control>(message).kind == Control::Kind::ready) {
      set_body(message, Control{Control::Kind::complete});
    }
    return true;
  };
  EXPECT_THAT([&] { rig.attempt(Program::of(broadcast_of("ap", 4)), on_nodes(2)); },
              testing::ThrowsMessage<std::runtime_error>(
                  HasSubstr("link from node 0 to node 1: a message arrived that was not sent")));
}

TEST_F(FaultyInterconnect, AWrongByteCorruptsEveryKindOfWork) {
  jitter.tamper = [](Link link, Payload& message) {
    if (link == Link::data && address_of(message).to == NodeId{2}) ++message.get_data_ptr()[0];
    return true;
  };
  const auto fault_of = [&](const Program& program) {
    const Verdict verdict = rig.attempt(program, on_nodes(4));
    EXPECT_EQ(verdict.outcome, Outcome::corrupt);
    return verdict.fault;
  };
  for (const BroadcastAlgorithm& row : broadcast_algorithms()) {
    EXPECT_THAT(fault_of(Program::of(broadcast_of(row.name, 4))),
                HasSubstr("has the wrong bytes 0 to 0"))
        << row.name;
  }
  for (const Collective& collective : collectives()) {
    if (!collective.sized) continue;
    Call call = broadcast_of("auto", 4, collective.rooted && collective.name != "scatter" ? 2 : 0);
    call.collective = collective.name;
    EXPECT_THAT(fault_of(Program::of(call)), HasSubstr("wrong bytes")) << collective.name;
  }
  EXPECT_THAT(fault_of(program_of({{op::send(2, 9)}, {}, {op::recv(0, 9)}})),
              HasSubstr("node 2 did not receive the bytes"));
}

TEST_F(FaultyInterconnect, ALostMessageIsADeadlockThatNamesEveryNode) {
  for (const Link lossy : {Link::control, Link::data}) {
    jitter.tamper = [lossy](Link link, Payload& /*message*/) { return link != lossy; };
    const Verdict verdict = rig.attempt(Program::of(broadcast_of("ap", 4)), on_nodes(3));
    EXPECT_EQ(verdict.outcome, Outcome::deadlock);
    EXPECT_EQ(verdict.waits.size(), 3U) << verdict;
  }
}

}  // namespace
}  // namespace mpesim
