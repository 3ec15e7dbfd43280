#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <array>
#include <map>

#include "models/engine/register_port.h"
#include "models/probe/base_protocol_checker.h"
#include "tests/platform/thread_cores.h"
#include "tests/support/arbitrary.h"
#include "tests/support/programs.h"

namespace mpesim {
namespace {

constexpr std::uint32_t few_slots = 40;

/// A temporally decoupled core, which uses only loads and stores.
struct RegisterTile final : EngineTile {
  RegisterTile(const sc_core::sc_module_name& name, Context& context, NodeId id)
      : EngineTile(name, context, id),
        port("port", context, id, few_slots),
        socket("socket", context.queue) {
    socket.bind(checker.in);
    checker.out.bind(port.registers);
    port.commands.bind(mpe.commands);
    port.interrupt.bind(irq);
  }

  void reset() {
    EngineTile::reset();
    port.reset();
    ahead = sc_core::SC_ZERO_TIME;
  }

  tlm::tlm_response_status answer(Access&& access) {
    socket->b_transport(access, ahead);
    return access.get_response_status();
  }
  std::uint32_t load(mpe_register offset) {
    std::uint32_t word = 0;
    EXPECT_EQ(answer({tlm::TLM_READ_COMMAND, offset, &word, 4}), tlm::TLM_OK_RESPONSE);
    return word;
  }
  void store(mpe_register offset, std::uint32_t word) {
    EXPECT_EQ(answer({tlm::TLM_WRITE_COMMAND, offset, &word, 4}), tlm::TLM_OK_RESPONSE);
  }
  void start(std::uint32_t command, std::initializer_list<std::pair<mpe_register, int>> values) {
    for (const auto& [offset, value] : values) store(offset, value);
    store(MPE_COMMAND, command);
  }

  /// Sleeps until there is a completion, and pops it: its id, status, peer, tag and size.
  std::array<std::uint32_t, 5> take() {
    store(MPE_IRQ_ENABLE, MPE_IRQ_DONE);
    while (store(MPE_IRQ_PENDING, MPE_IRQ_DONE), load(MPE_DONE_COUNT) == 0) {
      wait(sc_core::SC_ZERO_TIME);
      if (!irq.read()) wait(irq.posedge_event());
    }
    std::array<std::uint32_t, 5> done{};
    answer({tlm::TLM_READ_COMMAND, MPE_DONE_ID, done.data(), sizeof(done)});
    store(MPE_DONE_POP, 1);
    return done;
  }
  std::uint32_t status_of(std::uint32_t command,
                          std::initializer_list<std::pair<mpe_register, int>> values) {
    start(command, values);
    return take()[1];
  }

  RegisterPort port;
  InitiatorSocket socket;
  BaseProtocolChecker checker{"checker",
                              [](const std::string& breach) { ADD_FAILURE() << breach; }};
  sc_core::sc_signal<bool> irq{"irq"};
  sc_core::sc_time ahead;
};

constexpr std::array chain_names{"ap", "apoc1", "apoc", "apoc_exact", "ap_eager", "apoc_eager"};

void start_line(RegisterTile& core, const Line& line) {
  using Kind = Instruction::Kind;
  const Instruction& it = line.instruction;
  if (!line.call) {
    return core.start(it.kind == Kind::send   ? MPE_SEND
                      : it.kind == Kind::recv ? MPE_RECV
                                              : MPE_FWD,
                      {{MPE_PEER, it.peer.value},
                       {MPE_NEXT, it.next.value},
                       {MPE_TAG, it.tag},
                       {MPE_SIZE, it.size.value}});
  }
  const Call& call = *line.call;
  core.store(MPE_GROUP_CLEAR, 1);
  for (const NodeId member : call.group) core.store(MPE_GROUP_ADD, member.value);
  core.start(
      call.is_broadcast() ? MPE_BCAST : MPE_BARRIER,
      {{MPE_PEER, call.root_or_first().value},
       {MPE_SIZE, call.size.value},
       {MPE_ALGORITHM, std::ranges::find(chain_names, call.algorithm) - chain_names.begin()}});
}

/// Returns the cycle in which the last was done.
std::uint64_t run_lines(RegisterTile& core, const Lines& lines) {
  std::set<std::uint32_t> open;
  const auto take = [&] {
    const auto done = core.take();
    EXPECT_EQ(done[1], MPE_OK);
    open.erase(done[0]);
  };
  for (std::uint32_t id = 0; id < lines.size(); ++id) {
    if (lines[id].instruction.kind == Instruction::Kind::compute) {
      core.ahead += core.cycles(lines[id].instruction.count);
      continue;
    }
    core.store(MPE_ID, id);
    start_line(core, lines[id]);
    open.insert(id);
    while (lines[id].instruction.blocking && open.contains(id)) take();
  }
  while (!open.empty()) take();
  return core.cycle() + core.context.queue.to_cycles(core.ahead).value;
}

void add_any_call(std::vector<Lines>& nodes, int root, int other) {
  Call call = arbitrary::between(0, 3) == 0 ? Call{.collective = "barrier", .algorithm = "hardware"}
                                            : broadcast_of(chain_names.at(arbitrary::between(0, 5)),
                                                           arbitrary::between(1, 90), root);
  for (int node = 0; node < std::ssize(nodes); ++node) {
    if (node == root || node == other || arbitrary::between(0, 2) > 0)
      call.group.emplace_back(node);
  }
  for (const NodeId member : call.group) nodes[member.value].push_back(op::call(call));
}

std::vector<Lines> any_register_program(int count) {
  std::vector<Lines> nodes(count);
  const auto add = [&](int node, const Line& line) {
    nodes[node % count].push_back(arbitrary::between(0, 1) == 0 ? op::start(line) : line);
  };
  for (int step = arbitrary::between(1, 12); step > 0; --step) {
    const int from = arbitrary::between(0, count - 1);
    const int to = (from + 2) % count;
    const int size = arbitrary::between(0, 90);
    switch (arbitrary::between(0, 3)) {
      case 0: nodes[from].push_back(op::compute(size)); break;
      case 1: add_any_call(nodes, from, to); break;
      case 2:
        add(from, op::send(to, size, step));
        add(to, op::recv(op::any, size, step));
        break;
      default:
        add(from, op::send((from + 1) % count, size, step));
        add(from + 1, op::fwd(from, to, size, step));
        add(to, op::recv((from + 1) % count, size, step));
    }
  }
  return nodes;
}

TEST(Registers, AProgramTakesTheCyclesThatItDoesOnOrdinaryCores) {
  Rig rig(6);
  ThreadCores<RegisterTile> cores(6);
  for_all(300, [&] {
    const Conditions conditions = on_nodes(arbitrary::between(3, 6));
    const std::vector<Lines> lines = any_register_program(conditions.machine.nodes);
    std::vector<std::uint64_t> expected;
    for (const NodeUsage& node : rig.run(program_of(lines), conditions).nodes)
      expected.push_back(node.done.value);

    std::vector<std::uint64_t> done(lines.size());
    cores.run(conditions.machine,
              [&](RegisterTile& core) { done[core.id()] = run_lines(core, lines[core.id()]); });
    RC_ASSERT(done == expected);
  });
}

TEST(Registers, AReceiveTellsWhatItTook) {
  ThreadCores<RegisterTile> cores(3);
  const int ended = cores.run({.nodes = 3}, [](RegisterTile& core) {
    const ByteSpan memory = core.memory.bytes();
    if (core.id() > 0) {
      std::ranges::fill(memory, core.id());
      core.ahead = core.cycles(100 * core.id());
      return core.start(MPE_SEND, {{MPE_TAG, 6 + core.id()}, {MPE_SIZE, 10 * core.id()}});
    }
    core.start(MPE_RECV, {{MPE_ID, 5}, {MPE_PEER, MPE_ANY}, {MPE_TAG, MPE_ANY}, {MPE_SIZE, 16}});
    core.start(MPE_RECV, {{MPE_ID, 6}, {MPE_ADDRESS_LOW, 32}});
    EXPECT_THAT(core.take(), testing::ElementsAre(5, MPE_OK, 1, 7, 10));
    EXPECT_THAT(core.take(), testing::ElementsAre(6, MPE_TRUNCATED, 2, 8, 20));
    EXPECT_THAT((std::array{memory[9], memory[10], memory[47], memory[48]}),
                testing::ElementsAre(1, 0, 2, 0));
  });
  EXPECT_EQ(ended, 3);
}

TEST(Registers, ABadCommandCompletesWithItsReason) {
  ThreadCores<RegisterTile> cores(3);
  const int ended = cores.run({.nodes = 3}, [](RegisterTile& core) {
    if (core.id() > 0) return;
    EXPECT_EQ(core.load(MPE_DONE_STATUS), MPE_NONE);
    core.store(MPE_DONE_POP, 1);
    EXPECT_EQ(core.status_of(0, {}), MPE_BAD_COMMAND);
    EXPECT_EQ(core.status_of(MPE_SEND, {{MPE_PEER, MPE_ANY}}), MPE_BAD_NODE);
    EXPECT_EQ(core.status_of(MPE_RECV, {{MPE_PEER, 3}}), MPE_BAD_NODE);
    EXPECT_EQ(core.status_of(MPE_FWD, {{MPE_PEER, 1}, {MPE_NEXT, -2}}), MPE_BAD_NODE);
    EXPECT_EQ(core.status_of(MPE_SEND, {{MPE_SIZE, -1}}), MPE_BAD_SIZE);
    EXPECT_EQ(core.status_of(MPE_SEND, {{MPE_SIZE, 4097}}), MPE_FAILED);
    EXPECT_EQ(core.status_of(MPE_RECV, {{MPE_SIZE, 4}, {MPE_ADDRESS_HIGH, -1}}), MPE_FAILED);
    EXPECT_EQ(core.status_of(MPE_BCAST, {{MPE_ALGORITHM, 6}}), MPE_BAD_ALGORITHM);
    EXPECT_EQ(core.status_of(MPE_BARRIER, {{MPE_GROUP_ADD, 1}}), MPE_BAD_GROUP);
    EXPECT_EQ(core.status_of(MPE_BCAST, {{MPE_GROUP_ADD, 0}, {MPE_ALGORITHM, 0}, {MPE_PEER, 2}}),
              MPE_BAD_GROUP);
    EXPECT_EQ(core.status_of(MPE_BARRIER, {{MPE_GROUP_ADD, 3}}), MPE_BAD_GROUP);
    EXPECT_EQ(core.status_of(MPE_BARRIER, {{MPE_GROUP_CLEAR, 1}, {MPE_GROUP_ADD, 0}}), MPE_OK);
    EXPECT_EQ(core.load(MPE_FREE_SLOTS), few_slots);
  });
  EXPECT_EQ(ended, 3);
}

TEST(Registers, TheInterruptFollowsWhatIsEnabledAndPending) {
  ThreadCores<RegisterTile> cores(2);
  const int ended = cores.run({}, [](RegisterTile& core) {
    const auto line_after = [&](mpe_register offset, std::uint32_t value) {
      core.store(offset, value);
      sc_core::wait(core.cycles(1));
      return core.irq.read();
    };
    for (std::uint32_t slot = 0; slot < few_slots; ++slot) EXPECT_FALSE(line_after(MPE_COMMAND, 0));
    EXPECT_EQ(core.load(MPE_IRQ_PENDING), MPE_IRQ_DONE);
    EXPECT_FALSE(line_after(MPE_IRQ_ENABLE, MPE_IRQ_OVERFLOW));
    EXPECT_TRUE(line_after(MPE_COMMAND, MPE_BARRIER));
    EXPECT_EQ(core.load(MPE_DONE_COUNT), few_slots);
    EXPECT_FALSE(line_after(MPE_IRQ_PENDING, MPE_IRQ_OVERFLOW));
    EXPECT_TRUE(line_after(MPE_IRQ_ENABLE, MPE_IRQ_DONE));
    EXPECT_FALSE(line_after(MPE_IRQ_PENDING, MPE_IRQ_DONE));
  });
  EXPECT_EQ(ended, 2);
}

TEST(Registers, ACoreThatRunsAheadIsStoppedOnlyToLookForCompletions) {
  ThreadCores<RegisterTile> cores(2);
  const int ended = cores.run({}, [](RegisterTile& core) {
    sc_core::wait(core.cycles(1) * 0.3);
    core.ahead = core.cycles(1) * 49.3;
    core.start(MPE_SEND + core.id(), {{MPE_PEER, 1 - core.id()}, {MPE_SIZE, 4}});
    EXPECT_EQ(sc_core::sc_time_stamp(), core.cycles(1) * 0.3);
    while (core.load(MPE_DONE_COUNT) == 0) core.ahead += core.cycles(1);
    EXPECT_EQ(sc_core::sc_time_stamp(), core.cycles(50 + 7 + 1));
  });
  EXPECT_EQ(ended, 2);
}

TEST(Registers, TakeNonBlockingAndDebugTransport) {
  ThreadCores<RegisterTile> cores(2);
  const int ended = cores.run({}, [](RegisterTile& core) {
    std::array<std::uint32_t, 9> words{7, 0, 0, 0, 0, 0, 0, 0, MPE_BARRIER};
    Access write(tlm::TLM_WRITE_COMMAND, MPE_ID, words.data(), sizeof(words));
    EXPECT_EQ(core.socket->transport_dbg(write), MPE_COMMAND - MPE_ID);
    Access read(tlm::TLM_READ_COMMAND, MPE_VERSION, words.data(), 20);
    EXPECT_EQ(core.socket->transport_dbg(read), 20);
    EXPECT_THAT(std::span(words).first(5),
                testing::ElementsAre(MPE_MAP_VERSION, core.id(), 2, few_slots, 7));

    core.socket.send(core.context.payloads.carrying(tlm::TLM_WRITE_COMMAND, MPE_COMMAND,
                                                    std::uint32_t{MPE_BARRIER}));
    EXPECT_EQ(core.take()[0], 7);
    EXPECT_EQ(core.cycle(), 1);
  });
  EXPECT_EQ(ended, 2);
}

TEST(Registers, ABadAccessGetsItsErrorAndChangesNothing) {
  ThreadCores<RegisterTile> cores(2);
  const int ended = cores.run({}, [](RegisterTile& core) {
    std::array<std::uint32_t, 2> words{5, 5};
    const auto write = [&](std::uint64_t offset, unsigned length, unsigned width = 0,
                           std::vector<unsigned char> enables = {}) {
      Access access(tlm::TLM_WRITE_COMMAND, offset, words.data(), length);
      access.set_streaming_width(width);
      access.set_byte_enable_ptr(enables.data());
      access.set_byte_enable_length(enables.size());
      return core.answer(std::move(access));
    };
    EXPECT_EQ(write(MPE_REGISTERS_END, 4), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(write(UINT64_MAX - 3, 8), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(write(MPE_ID + 1, 4), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(write(MPE_ID, 2), tlm::TLM_BURST_ERROR_RESPONSE);
    EXPECT_EQ(write(MPE_ID, 0), tlm::TLM_BURST_ERROR_RESPONSE);
    EXPECT_EQ(write(MPE_ID, 8, 4), tlm::TLM_BURST_ERROR_RESPONSE);
    EXPECT_EQ(write(MPE_ID, 4, 4, {0xFF, 0}), tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    EXPECT_EQ(write(MPE_FREE_SLOTS, 8), tlm::TLM_COMMAND_ERROR_RESPONSE);
    EXPECT_EQ(core.answer({tlm::TLM_READ_COMMAND, 0, nullptr, 4}), tlm::TLM_GENERIC_ERROR_RESPONSE);
    EXPECT_EQ(core.answer({tlm::TLM_IGNORE_COMMAND, MPE_COMMAND, nullptr, 4}),
              tlm::TLM_OK_RESPONSE);
    EXPECT_EQ(core.load(MPE_ID), 0);
    EXPECT_EQ(core.load(MPE_FREE_SLOTS), few_slots);
    EXPECT_EQ(write(MPE_ID, 8, 8, {0xFF}), tlm::TLM_OK_RESPONSE);
    EXPECT_EQ(core.load(MPE_PEER), 5);
  });
  EXPECT_EQ(ended, 2);
}

TEST(Registers, TheInterruptMayBeLeftUnbound) {
  struct PollingTile final : EngineTile {
    PollingTile(const sc_core::sc_module_name& name, Context& context, NodeId id)
        : EngineTile(name, context, id), port("port", context, id) {
      socket.bind(port.registers);
      port.commands.bind(mpe.commands);
    }
    RegisterPort port;
    tlm_utils::simple_initiator_socket<PollingTile> socket{"socket"};
  };
  ThreadCores<PollingTile> cores(2);
  EXPECT_EQ(cores.run({}, [](PollingTile& /*core*/) {}), 2);
}

}  // namespace
}  // namespace mpesim
