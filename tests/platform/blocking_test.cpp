// Loosely timed initiators on our own target sockets.

#include <gmock/gmock.h>

#include <array>

#include "models/protocol/command.h"
#include "tests/platform/thread_cores.h"

namespace mpesim {
namespace {

struct BlockingTile final : EngineTile {
  BlockingTile(const sc_core::sc_module_name& name, Context& context, NodeId id)
      : EngineTile(name, context, id) {
    socket.bind(mpe.commands);
  }

  tlm::tlm_response_status run(OperationDescriptor& operation, std::uint64_t delay = 0) {
    Access access(tlm::TLM_READ_COMMAND, 0, &operation, sizeof(operation));
    sc_core::sc_time ahead = cycles(delay);
    socket->b_transport(access, ahead);
    EXPECT_EQ(ahead, sc_core::SC_ZERO_TIME);
    EXPECT_FALSE(access.has_mm());
    return access.get_response_status();
  }

  tlm_utils::simple_initiator_socket<BlockingTile> socket{"socket"};
};

TEST(BlockingTransport, ReturnsWhenTheOperationIsDone) {
  ThreadCores<BlockingTile> cores(2);
  const int ended = cores.run({}, [](BlockingTile& tile) {
    const bool sends = tile.id() == 0;
    tile.memory.bytes()[39] = sends ? 77 : 0;
    OperationDescriptor it{.code = sends ? Opcode::send : Opcode::recv,
                           .peer = sends ? NodeId{1} : any_node,
                           .buffer = {Bytes{}, Bytes{sends ? 40U : 64U}}};
    EXPECT_EQ(tile.run(it, sends ? 100 : 0), tlm::TLM_OK_RESPONSE);
    EXPECT_EQ(tile.cycle(), 100 + 7 + 10);
    EXPECT_EQ(it.buffer.size.value, 40);
    EXPECT_EQ(tile.memory.bytes()[39], 77);

    OperationDescriptor astray{.peer = NodeId{9}};
    EXPECT_EQ(tile.run(astray), tlm::TLM_ADDRESS_ERROR_RESPONSE);
  });
  EXPECT_EQ(ended, 2);
}

TEST(BlockingTransport, ServesSeveralThreadsOnOneSocket) {
  ThreadCores<BlockingTile> cores(2);
  std::vector<std::uint64_t> done;
  cores.run({}, [&](BlockingTile& tile) {
    for (const Opcode code : {Opcode::send, Opcode::recv}) {
      sc_core::sc_spawn([&, code] {
        OperationDescriptor it{.code = code,
                               .peer = NodeId{1 - tile.id()},
                               .buffer = {Bytes{code == Opcode::send ? 0U : 40U}, Bytes{40}}};
        EXPECT_EQ(tile.run(it), tlm::TLM_OK_RESPONSE);
        done.push_back(tile.cycle());
      });
    }
  });
  EXPECT_THAT(done, testing::ElementsAre(17, 17, 17, 17));
}

TEST(BlockingTransport, RequestsThatATargetHoldsTakeTurns) {
  struct Hop final : sc_core::sc_module {
    Hop(const sc_core::sc_module_name& name, EventQueue& queue)
        : sc_module(name), out("out", queue), in("in", queue) {
      out.bind(in);
    }
    InitiatorSocket out;
    TargetSocket in;
  };
  Context context;
  context.reset({});
  Hop hop("hop", context.queue);
  hop.in.on_request([&](Payload& payload) {
    context.queue.after(Cycles{5}, [&] { hop.in.end_request(payload); });
    context.queue.after(Cycles{8}, [&] { hop.in.respond(payload); });
    return Reply::held;
  });
  std::vector<std::uint64_t> done;
  hop.out.on_response([&](Payload& /*payload*/) { done.push_back(context.queue.now().value); });
  for (const bool is_last : {false, true}) {
    sc_core::sc_spawn([&, is_last] {
      Access access(tlm::TLM_IGNORE_COMMAND, 0, nullptr, 1);
      sc_core::sc_time delay = context.queue.to_time(Cycles{is_last ? 1U : 0U});
      hop.out->b_transport(access, delay);
      done.push_back(context.queue.now().value);
      // The hop still answers phases.
      if (is_last) hop.out.send(context.payloads.carrying(tlm::TLM_WRITE_COMMAND, 0, 1));
    });
  }
  sc_core::sc_start();
  EXPECT_THAT(done, testing::ElementsAre(8, 5 + 8, 13 + 8));
}

TEST(Memory, TakesWhatLooselyTimedInitiatorsSend) {
  Memory memory("memory");
  memory.reset(Bytes{8});
  const auto answer = [&](Access&& access, unsigned width = 0) {
    sc_core::sc_time delay;
    access.set_streaming_width(width);
    memory.socket.get_base_export()->b_transport(access, delay);
    return access.get_response_status();
  };
  std::array<unsigned char, 4> word{1, 2, 3, 4};
  EXPECT_EQ(answer({tlm::TLM_WRITE_COMMAND, 4, word.data(), 4}), tlm::TLM_OK_RESPONSE);
  EXPECT_EQ(memory.bytes()[7], 4);
  EXPECT_EQ(answer({tlm::TLM_IGNORE_COMMAND, 0, nullptr, 8}), tlm::TLM_OK_RESPONSE);
  EXPECT_EQ(answer({tlm::TLM_READ_COMMAND, 0, nullptr, 4}), tlm::TLM_GENERIC_ERROR_RESPONSE);
  EXPECT_EQ(answer({tlm::TLM_READ_COMMAND, 0, word.data(), 4}, 2), tlm::TLM_BURST_ERROR_RESPONSE);
  EXPECT_EQ(answer({tlm::TLM_READ_COMMAND, 5, word.data(), 4}), tlm::TLM_ADDRESS_ERROR_RESPONSE);
}

}  // namespace
}  // namespace mpesim
