#include "sim/backends/rtl/rtl.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "models/workload/program_workload.h"
#include "sim/backends/rtl/rtl_core.h"
#include "sim/backends/rtl/sources.h"
#include "sim/backends/rtl/verilate.h"
#include "sim/common/errors.h"
#include "sim/config/machine/busy.h"
#include "sim/system/console.h"
#include "sim/system/interrupts.h"

namespace mpesim {
namespace {

/// One point, clocked from reset to its end.
class ClockedRun {
 public:
  ClockedRun(rtl::Pins& pins, const Point& point, Workload& workload)
      : pins_(pins), point_(point), workload_(workload), nodes_(point.machine.nodes) {
    BusyNodes busy = busy_nodes(point);
    std::vector<rtl::NodeSetup> setups;
    for (NodeId node; node.value < nodes_; ++node.value) {
      const ByteSpan memory =
          cores_
              .emplace_back(pins, node, rtl_settings_of(point).slots, workload, point.machine.data)
              .memory();
      setups.push_back(
          {memory.data(), memory.size(), static_cast<std::uint32_t>(busy[node].value)});
    }
    pins.reset(setups.data());
  }

  Verdict finish() {
    Verdict verdict = clock_until_end();
    for (const RtlCore& core : cores_) {
      verdict.cycles = std::max(verdict.cycles, verdict.nodes.emplace_back(core.usage()).done);
      if (verdict.outcome == Outcome::deadlock) core.list_waits(verdict.waits);
    }
    if (verdict.outcome != Outcome::ok) return verdict;
    if (auto fault = workload_.fault()) {
      verdict.outcome = Outcome::corrupt;
      verdict.fault = std::move(*fault);
    }
    return verdict;
  }

  void show(Observer& observer) const {
    const Group everyone = Group::everyone(nodes_);
    for (const Sample& it : samples_) {
      const bool began = it.sequence < chains_.size();
      observer.latched(it.cycle, {everyone, it.root, it.size, it.remaining, point_.machine.status},
                       {began ? Order(everyone, chains_[it.sequence]) : Order()});
    }
  }

 private:
  struct Sample {
    std::uint32_t sequence;
    Cycles cycle;
    NodeId root;
    Bytes size;
    std::vector<Bytes> remaining;
  };

  Verdict clock_until_end() {
    // Well over the longest handshake, in which a request and a ready cross every node.
    const Cycles patience{std::uint64_t{4} * nodes_ + 32};
    Cycles last_work;
    for (Cycles now; now - last_work < patience; ++now.value) {
      check_interrupt();
      if (step_cores(now)) last_work = now;
      if (last_work > point_.max_cycles) return {Outcome::limit};
      if (const auto full = std::ranges::find_if(cores_, &RtlCore::overflowed);
          full != cores_.end()) {
        return {
            .outcome = Outcome::limit,
            .fault = fmt::format("in cycle {}, node {} has more commands outstanding than the "
                                 "RTL's {} slots; raise rtl.slots, or `wait` sooner",
                                 now.value, full - cores_.begin(), rtl_settings_of(point_).slots)};
      }
      if (std::ranges::all_of(cores_, &RtlCore::finished)) return {};
      pins_.tick();
      note_broadcasts(now);
    }
    return {Outcome::deadlock};
  }

  /// Says whether anything but a handshake is going on.
  bool step_cores(Cycles now) {
    bool works = false;
    std::uint64_t moved = 0;
    for (int node = 0; node < nodes_; ++node) {
      works = cores_[node].step(now) || works;
      moved += pins_.signals(node).receive.bytes;
    }
    return std::exchange(moved_, moved) != moved || works;
  }

  void note_broadcasts(Cycles now) {
    for (NodeId root; root.value < nodes_; ++root.value) {
      for (const auto& [sequence, size] : cores_[root.value].announced()) {
        Sample& sample = samples_.emplace_back(Sample{sequence, now, root, size});
        for (int node = 0; node < nodes_; ++node)
          sample.remaining.emplace_back(pins_.signals(node).remaining);
      }
      if (!pins_.signals(root.value).starts_burst) continue;
      // The order is read from the links that the engines have really set up.
      std::vector<NodeId>& chain = chains_.emplace_back(1, root);
      while (std::cmp_less(chain.size(), nodes_))
        chain.emplace_back(pins_.signals(chain.back().value).target % nodes_);
    }
  }

  rtl::Pins& pins_;
  const Point& point_;
  Workload& workload_;
  int nodes_;
  std::deque<RtlCore> cores_;
  std::uint64_t moved_ = 0;
  std::vector<Sample> samples_;
  std::vector<std::vector<NodeId>> chains_;
};

/// It keeps each design that it has loaded, and shows an observer only what each Bcast latched.
class RtlBackend final : public Backend {
 public:
  Verdict simulate(const Point& point, Workload* workload, Observer* observer) override {
    const Design design = Design::of(point);
    std::unique_ptr<rtl::Pins>& pins = machines_[design];
    if (!pins) pins = verilated(design);
    ClockedRun run(*pins, point, *workload);
    Verdict verdict = run.finish();
    if (observer != nullptr) run.show(*observer);
    return verdict;
  }

 private:
  std::map<Design, std::unique_ptr<rtl::Pins>> machines_;
};

std::unique_ptr<Backend> make_rtl(const Structure& /*structure*/, bool /*traces*/) {
  return std::make_unique<RtlBackend>();
}

void write_waveform(const Point& point, const Path& path) {
  if (path.extension() != ".vcd") throw BadInput("--waveform: give a name that ends in .vcd");
  constexpr double ps_per_second = 1e12;
  const DeferredInterrupts deferred;
  PendingFile file(path);
  const std::unique_ptr<rtl::Pins> pins = verilated(Design::of(point), true);
  pins->trace(file.stream(), std::max(2LL, std::llround(ps_per_second / point.machine.clock_hz)));
  ProgramWorkload workload(*rtl_settings_of(point).program, {point.machine, point.machine.seed});
  ClockedRun run(*pins, point, workload);
  run.finish();
  pins->end_trace();
  if (std::ferror(file.stream()) != 0) throw_errno("cannot write " + path.string());
  file.publish();
  tell("Wrote {}\n", path.string());
}

}  // namespace

const BackendKind rtl_backend{
    .name = "rtl",
    .make = make_rtl,
    .section = rtl_section,
    .check = check_rtl,
    .prepare = verilate,
    .local_changes = [] { return RtlSources::get().mark_of_changes(); },
    .write_waveform = write_waveform,
    .lack_of_events =
        "the RTL keeps no events to draw; use --waveform FILE.vcd for its signals, or --model tlm, "
        "which takes the same cycles"};

}  // namespace mpesim
