#include "models/workload/team/hardware_threads.h"

#include <algorithm>
#include <cmath>

namespace mpesim {

Cycles whole_cycles(double time) {
  const double cycle = std::ceil(time - std::min(time * 1e-12, 1e-3));
  return cycle < 0x1p64 ? Cycles{static_cast<std::uint64_t>(cycle)} : Cycles::max();
}

HardwareThreads::HardwareThreads(const std::vector<CoreKind>& kinds, double bus_hz,
                                 double cross_slowdown)
    : bus_hz_(bus_hz), cross_slowdown_(cross_slowdown) {
  cores_.reserve(kinds.size());
  for (const CoreKind& kind : kinds) cores_.push_back({kind});
}

void HardwareThreads::start(const ThreadWork& work) {
  caught_up(work.node).running.push_back({work, work.cycles});
  replan(work.node);
}

std::optional<ThreadWork> HardwareThreads::run_until(Cycles cycle) {
  while (!ends_.empty() && whole_cycles(ends_.top().first) <= cycle) {
    const auto [end, node] = ends_.top();
    ends_.pop();
    if (cores_[node.value].next_end != end) continue;

    now_ = std::max(now_, end);
    Busy& core = caught_up(node);
    const ThreadWork ended = core.running[core.ends_next].work;
    core.running.erase(core.running.begin() + static_cast<std::ptrdiff_t>(core.ends_next));
    replan(node);
    return ended;
  }
  now_ = std::max(now_, static_cast<double>(cycle.value));
  return std::nullopt;
}

std::optional<Cycles> HardwareThreads::next_end(NodeId node) const {
  const std::optional<double>& end = cores_[node.value].next_end;
  return end ? std::optional(whole_cycles(*end)) : std::nullopt;
}

HardwareThreads::Busy& HardwareThreads::caught_up(NodeId node) {
  Busy& core = cores_[node.value];
  const double passed = now_ - std::exchange(core.since, now_);
  for (Running& thread : core.running) {
    thread.left = std::max(0.0, thread.left - passed * thread.speed);
  }
  return core;
}

void HardwareThreads::replan(NodeId node) {
  Busy& core = cores_[node.value];
  core.next_end.reset();
  for (std::size_t index = 0; index < core.running.size(); ++index) {
    Running& thread = core.running[index];
    const auto own = static_cast<int>(std::ranges::count(core.running, thread.work.program,
                                                         [](auto& it) { return it.work.program; }));
    const int others = static_cast<int>(core.running.size()) - own;
    thread.speed = core.kind.speed(own, cross_slowdown_ * others) / bus_hz_;
    const double end = now_ + thread.left / thread.speed;
    if (std::isinf(end) || (core.next_end && *core.next_end <= end)) continue;
    core.next_end = end;
    core.ends_next = index;
  }
  if (core.next_end) ends_.emplace(*core.next_end, node);
  if (changed_.empty() || changed_.back() != node) changed_.push_back(node);
}

}  // namespace mpesim
