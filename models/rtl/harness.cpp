// Clocks testbench.sv, and is each node's memory. It is compiled with Verilator's output.

#include <algorithm>
#include <array>

#include "Vtestbench.h"
#include "pins.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace mpesim::rtl {
namespace {

// A port is a C array in some versions of Verilator and a class in others. Both have [] and sizeof.
constexpr int nodes = sizeof(Vtestbench::post) / sizeof(IData);

/// Verilator would otherwise start a thread for each processor.
struct OneThread : VerilatedContext {
  OneThread() {
    threads(1);
    traceEverOn(VM_TRACE);
  }
};

class Harness : public Pins {
 public:
  void reset(const NodeSetup* setups) override {
    std::copy_n(setups, nodes, setups_.begin());
    for (int node = 0; node < nodes; ++node) {
      top_.preload[node] = setups[node].busy_bytes;
      top_.post[node] = 0;
    }
    top_.rst = 1;
    for (const int level : {0, 1}) set_clock(level);
    top_.rst = 0;
    signals_ = {};
    for (int node = 0; node < nodes; ++node) after_edge(node);
  }

  void post(int node, int slot, const Command& it) override {
    top_.post[node] |= 1U << slot;
    const std::array fields{std::uint32_t(it.op), it.peer, it.next, it.tag, it.address, it.size};
    for (std::size_t field = 0; field < fields.size(); ++field)
      top_.commands[node][slot][field] = fields[field];
  }

  void tick() override {
    record();
    set_clock(0);
    record();
    std::array<std::uint32_t, nodes> words;
    for (int node = 0; node < nodes; ++node) words[node] = before_edge(node);
    set_clock(1);
    for (int node = 0; node < nodes; ++node) {
      top_.post[node] = 0;
      top_.read_data[node] = words[node];
      after_edge(node);
    }
  }

  const Signals& signals(int node) const override { return signals_[node]; }

 protected:
  /// Called twice a cycle.
  virtual void record() {}

  OneThread context_;
  Vtestbench top_{&context_};

 private:
  void set_clock(int level) {
    top_.clk = level;
    top_.eval();
  }

  /// Returns the word that is read. Beyond its memory, a node reads zeros and writes nothing.
  std::uint32_t before_edge(int node) {
    Signals& signals = signals_[node];
    signals.matched = top_.matched[node];
    signals.matched_size = top_.matched_size[node];
    signals.target = top_.target[node];
    signals.remaining = top_.remaining[node];
    signals.starts_burst = top_.starts_burst[node];

    const NodeSetup& setup = setups_[node];
    std::uint32_t word = 0;
    for (std::size_t byte = 0; top_.read[node] && byte < sizeof word; ++byte) {
      const std::size_t address = top_.read_address[node] + byte;
      if (address < setup.memory_size) word |= std::uint32_t{setup.memory[address]} << 8 * byte;
    }
    for (std::size_t byte = 0; byte < top_.write_bytes[node]; ++byte) {
      const std::size_t address = top_.write_address[node] + byte;
      if (address < setup.memory_size) setup.memory[address] = top_.write_data[node] >> 8 * byte;
    }
    return word;
  }

  void after_edge(int node) {
    const auto counts_of = [](const auto& it) { return Counts{it[0], it[1], it[2], it[3]}; };
    Signals& signals = signals_[node];
    signals.done = top_.done[node];
    signals.outside = top_.outside[node];
    signals.transmit = counts_of(top_.counts[node][0]);
    signals.receive = counts_of(top_.counts[node][1]);
  }

  std::array<NodeSetup, nodes> setups_{};
  std::array<Signals, nodes> signals_{};
};

#if VM_TRACE
class Machine final : public Harness, private VerilatedVcdFile {
 public:
  void trace(std::FILE* vcd, std::uint64_t period_ps) override {
    file_ = vcd;
    period_ps_ = period_ps;
    top_.trace(&vcd_, 0);
    vcd_.open("");
  }

  void end_trace() override {
    tick();  // The cycle in which the last node is done.
    record();
    vcd_.close();
  }

 private:
  void record() override {
    top_.eval();
    vcd_.dump(period_ps_ * half_cycles_++ / 2);
  }

  // The caller owns the file, and finds any error on it afterwards.
  bool open(const std::string& /*name*/) override { return true; }
  void close() override { file_ = nullptr; }
  ssize_t write(const char* bytes, ssize_t size) override {
    std::fwrite(bytes, 1, size, file_);
    return size;
  }

  std::FILE* file_ = nullptr;
  std::uint64_t period_ps_ = 0;
  std::uint64_t half_cycles_ = 0;
  VerilatedVcdC vcd_{this};
};
#else
using Machine = Harness;
#endif

}  // namespace
}  // namespace mpesim::rtl

mpesim::rtl::Pins* mpesim_make_pins() { return new mpesim::rtl::Machine; }
