// Other people's memories, each as awkward as TLM-2.0 allows.

#include <gtest/gtest.h>
#include <sysc/kernel/sc_spawn.h>
#include <tlm_utils/simple_target_socket.h>

#include <deque>

#include "models/bus/crossbar.h"
#include "models/collective/chain.h"
#include "models/platform/node.h"
#include "models/protocol/command.h"

namespace mpesim {
namespace {

using Data = std::vector<unsigned char>;

struct Manners {
  bool grants_pages = false;
  bool moves_pages = false;  ///< To new storage, in every cycle.
  unsigned longest_burst = UINT_MAX;
  int latency_ns = 0;
  bool waits = false;  ///< For that latency, where others annotate it.
};

class ForeignMemory final : public sc_core::sc_module {
 public:
  static constexpr std::size_t page = 16;
  static constexpr std::size_t size = 8 * page;

  ForeignMemory(const sc_core::sc_module_name& name, const Manners& manners)
      : sc_module(name), manners_(manners), pages_(size / page, Data(page)) {
    socket.register_b_transport(this, &ForeignMemory::b_transport);
    socket.register_get_direct_mem_ptr(this, &ForeignMemory::grant);
  }

  unsigned char& at(std::size_t address) { return pages_[address / page][address % page]; }

  /// What is written to the old storage is lost, and what is read from it is wrong.
  void move_pages() {
    socket->invalidate_direct_mem_ptr(0, size - 1);
    for (Data& old : retired_.emplace_back(std::exchange(pages_, std::vector(pages_))))
      std::ranges::fill(old, 0xEE);
  }

  tlm_utils::simple_target_socket<ForeignMemory> socket{"socket"};

 private:
  bool grant(Payload& request, tlm::tlm_dmi& dmi) {
    EXPECT_TRUE(request.get_data_ptr() != nullptr && request.get_streaming_width() > 0);
    if (!manners_.grants_pages || request.get_address() >= size) return false;
    const std::size_t start = request.get_address() / page * page;
    dmi.set_dmi_ptr(&at(start));
    dmi.set_start_address(start);
    dmi.set_end_address(start + page - 1);
    request.is_read() ? dmi.allow_read() : dmi.allow_write();
    return true;
  }

  void b_transport(Payload& access, sc_core::sc_time& delay) {
    const unsigned length = access.get_data_length();
    if (length > manners_.longest_burst || access.get_streaming_width() < length)
      return access.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    if (access.get_address() + length > size)
      return access.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    delay += sc_core::sc_time(manners_.latency_ns, sc_core::SC_NS);
    if (manners_.waits) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    for (unsigned byte = 0; byte < length; ++byte) {
      unsigned char& here = at(access.get_address() + byte);
      unsigned char& there = access.get_data_ptr()[byte];
      (access.is_write() ? here : there) = access.is_write() ? there : here;
    }
    access.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  Manners manners_;
  std::vector<Data> pages_;
  std::deque<std::vector<Data>> retired_;
};

class ForeignMemories : public testing::Test {
 protected:
  static constexpr int nodes = 3;
  static constexpr Extent message{Bytes{5}, Bytes{62}};
  static constexpr Extent beyond{Bytes{100}, message.size};

  /// Its core takes any response, where ours would end the simulation at an error.
  struct Tile final : sc_core::sc_module, tlm::tlm_bw_transport_if<> {
    Tile(const sc_core::sc_module_name& name, Context& context, NodeId id, const Manners& manners)
        : sc_module(name), context(context), mpe("mpe", context, id), memory("memory", manners) {
      core.bind(*this);
      core.bind(mpe.commands);
      mpe.memory.bind(memory.socket);
      mpe.reset();
    }

    void post(const Operation& operation) {
      context.queue.after(Cycles{}, [this, command = &command_for(operation, context)] {
        tlm::tlm_phase phase = tlm::BEGIN_REQ;
        sc_core::sc_time delay;
        command->acquire();
        core->nb_transport_fw(*command, phase, delay);
      });
    }

    tlm::tlm_sync_enum nb_transport_bw(Payload& command, tlm::tlm_phase& /*phase*/,
                                       sc_core::sc_time& /*delay*/) override {
      status = command.get_response_status();
      done = context.queue.now().value;
      return tlm::TLM_COMPLETED;
    }
    void invalidate_direct_mem_ptr(sc_dt::uint64 /*start*/, sc_dt::uint64 /*end*/) override {}

    Data bytes() {
      Data all(ForeignMemory::size);
      for (std::size_t at = 0; at < all.size(); ++at) all[at] = memory.at(at);
      return all;
    }

    Context& context;
    Mpe mpe;
    ForeignMemory memory;
    tlm::tlm_initiator_socket<> core{"core"};
    tlm::tlm_response_status status = tlm::TLM_INCOMPLETE_RESPONSE;
    std::uint64_t done = 0;
  };

  void build(const Manners& manners) {
    context.reset({.nodes = nodes, .packet = Bytes{8}});
    bus.reset();
    status.reset();
    for (NodeId id; id.value < nodes; ++id.value)
      attach(tiles.emplace_back(sc_core::sc_gen_unique_name("tile"), context, id, manners).mpe, bus,
             status);
    for (std::size_t at = 0; at < message.size.value; ++at)
      tiles[0].memory.at(message.offset.value + at) = 1 + at;
    if (!manners.moves_pages) return;
    sc_core::sc_spawn([this] {
      for (int cycle = 0; cycle < 50; ++cycle) {
        for (Tile& tile : tiles) tile.memory.move_pages();
        sc_core::wait(context.queue.to_time(Cycles{1}));
      }
    });
  }

  /// The cycles of a chain, which reads one memory and writes the others.
  std::uint64_t broadcast(const Manners& manners) {
    build(manners);
    const Data expected = tiles[0].bytes();
    for (Tile& tile : tiles)
      tile.post({.code = Opcode::bcast, .buffer = message, .algorithm = &ap});
    sc_core::sc_start();
    for (Tile& tile : tiles) {
      EXPECT_EQ(tile.status, tlm::TLM_OK_RESPONSE);
      EXPECT_EQ(tile.bytes(), expected);
    }
    return tiles.back().done;
  }

  static constexpr std::uint64_t in_our_memory = 2 * nodes + 16 + 4;
  const ChainPlanner ap{{true, sort_by::nothing, rippled_steps}};
  Context context;
  Crossbar bus{"bus", context, nodes};
  StatusRegister status{"status", context, nodes};
  std::deque<Tile> tiles;
};

TEST_F(ForeignMemories, DirectAccessMayComeInPages) {
  EXPECT_EQ(broadcast({.grants_pages = true, .longest_burst = 0}), in_our_memory);
}

TEST_F(ForeignMemories, DirectAccessMayBeTakenBackAtAnyTime) {
  EXPECT_EQ(broadcast({.grants_pages = true, .moves_pages = true}), in_our_memory);
}

TEST_F(ForeignMemories, ThereMayBeNoDirectAccess) { EXPECT_EQ(broadcast({}), in_our_memory); }

TEST_F(ForeignMemories, BurstsMayBeRefused) {
  EXPECT_EQ(broadcast({.longest_burst = 4}), in_our_memory);
}

TEST_F(ForeignMemories, AnAnnotatedDelayCountsAtEachEnd) {
  EXPECT_EQ(broadcast({.latency_ns = 50}), in_our_memory + 2 * 5);
}

TEST_F(ForeignMemories, SoDoesAWait) {
  EXPECT_EQ(broadcast({.latency_ns = 45, .waits = true}), in_our_memory + 2 * 5);
}

TEST_F(ForeignMemories, AnErrorIsTheResponseToTheCommand) {
  build({.grants_pages = true});
  tiles[0].post({.code = Opcode::send, .peer = NodeId{1}, .buffer = message});
  tiles[1].post({.code = Opcode::recv, .peer = NodeId{0}, .buffer = beyond});
  tiles[2].post({.code = Opcode::send, .peer = NodeId{0}, .buffer = beyond});
  sc_core::sc_start();
  EXPECT_EQ(tiles[0].status, tlm::TLM_OK_RESPONSE);
  EXPECT_EQ(tiles[1].status, tlm::TLM_ADDRESS_ERROR_RESPONSE);
  EXPECT_EQ(tiles[2].status, tlm::TLM_ADDRESS_ERROR_RESPONSE);
}

TEST(Packets, HaveDataAndAWidthEvenIfTheyCarryNothing) {
  PayloadPool pool;
  for (const std::uint64_t size : {0, 1, 100'000}) {
    const Payload& packet = pool.burst(0, nullptr, Bytes{size});
    EXPECT_EQ(size_of(packet), Bytes{size});
    EXPECT_GE(packet.get_streaming_width(), packet.get_data_length());
    ASSERT_TRUE(packet.get_data_length() > 0 && packet.get_data_ptr() != nullptr);
    std::fill_n(packet.get_data_ptr(), packet.get_data_length(), 0);  // The sanitizers watch this.
  }
}

}  // namespace
}  // namespace mpesim
