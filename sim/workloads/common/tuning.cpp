#include "sim/workloads/common/tuning.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "models/workload/program_workload.h"
#include "sim/config/machine/busy.h"
#include "sim/workloads/common/calls.h"
#include "sim/workloads/common/theory.h"

namespace mpesim {
namespace {

bool is_within_limits(const Method& method, const Machine& machine) {
  if (method.transfers->transfers(method.problem) > max_call_transfers) return false;
  if (method.algorithm == nullptr) return true;
  return method.algorithm->largest_message(method.problem) <= max_message &&
         (!machine.data || method.total_memory() <= max_memory);
}

std::uint64_t words_sent(const Method& method) {
  if (method.collective == nullptr) return method.problem.words() * (method.problem.ranks - 1);
  const Schedules schedules = method.transfers->schedules(method.problem);
  std::uint64_t words = 0;
  for (Rank rank; rank.value < method.problem.ranks; ++rank.value) {
    const Schedule schedule = schedules(rank);
    for (const Schedule::Entry& entry : schedule.entries()) {
      if (entry.kind == Schedule::Kind::send)
        words += words_in(entry.extent.size, method.problem.width);
    }
  }
  return words;
}

/// No interconnect is quicker than the crossbar, and a bus moves one word a cycle on each lane.
Cycles least_time(const Method& method, const BusSettings& bus) {
  if (method.is_empty) return {};
  const Cycles on_crossbar = method.transfers->formula != nullptr
                                 ? method.transfers->formula(method.problem).cycles
                                 : Cycles{method.problem.words()};
  if (!bus.is_bus()) return on_crossbar;
  return std::max(on_crossbar, Cycles{words_sent(method) / bus.lanes_in_use()});
}

/// The point's machine, with no data, no busy nodes and no traffic, and the same for every seed.
Point idle_point(const Point& point) {
  Point idle{.machine = point.machine, .traffic = point.traffic, .origin = point.origin};
  idle.max_cycles = point.max_cycles;
  idle.machine.data = false;
  idle.machine.seed = Machine{}.seed;
  if (idle.traffic) {  // The platform has its sources, and they need settings.
    idle.traffic->rate = 0;
    idle.traffic->flows = nullptr;
    idle.traffic->trace = nullptr;
    idle.traffic->warmup = Cycles{};
    idle.traffic->measure = Cycles{1};
  }
  return idle;
}

/// The idle point, but with the busy nodes, which the seed and the root may decide.
Point busy_point(const Point& point) {
  Point busy = idle_point(point);
  busy.settings = point.settings;
  busy.demands = point.demands;
  busy.machine.seed = point.machine.seed;
  return busy;
}

/// Runs one call in several ways, and keeps the quickest.
class Trials {
 public:
  /// `first` has the crossbar's choice. A trial may outlast the point's `max_cycles`, so that a
  /// limit which the best choice just meets does not change the search.
  Trials(const Call& first, Point point, Backend& backend)
      : point_(std::move(point)), backend_(backend), best_(first) {
    constexpr std::uint64_t slack = 8;
    point_.max_cycles = point_.max_cycles * slack;
    improves(first);
    first_cycles_ = best_cycles_;
  }

  /// Whether this is quicker than all before it. It is stopped as soon as it cannot be.
  bool improves(const Call& candidate) {
    const Method method(candidate, point_.machine);
    if (!tried_.insert(candidate).second || !is_within_limits(method, point_.machine)) return false;
    if (any_finished() && is_near(best_cycles_, least_time(method, point_.machine.bus), least_gain))
      return false;

    ProgramWorkload workload(program_of(candidate), {point_.machine});
    const Verdict verdict = backend_.simulate(point_, &workload, nullptr);
    if (failed(verdict.outcome) || verdict.cycles >= best_cycles_) return false;
    best_ = candidate;
    point_.max_cycles = best_cycles_ = verdict.cycles;
    return true;
  }

  bool any_finished() const { return best_cycles_ != Cycles::max(); }
  const Call& best() const { return best_; }
  bool first_is_good_enough() const { return is_near(first_cycles_, best_cycles_, auto_tolerance); }

 private:
  /// A candidate that cannot gain this many percent is not worth a trial.
  static constexpr std::uint64_t least_gain = 3;

  static Program program_of(const Call& call) {
    Program everyone = Program::of(call);
    if (call.group.empty()) return everyone;
    Program members;
    for (const NodeId node : call.group) members.listed[node] = everyone.rest;
    return members;
  }

  Point point_;
  Backend& backend_;
  std::set<Call> tried_;
  Call best_;
  Cycles best_cycles_ = Cycles::max();
  Cycles first_cycles_;
};

Call with_algorithm(Call call, const CollectiveAlgorithm& algorithm) {
  call.algorithm = algorithm.name;
  return call;
}

/// Walks downhill from the first count, in ever smaller steps.
void try_segments(Trials& trials, std::uint64_t words) {
  const auto best = [&] { return static_cast<double>(trials.best().segments.value_or(1)); };
  const auto improves = [&](double count) {
    Call candidate = trials.best();
    candidate.segments = std::clamp<std::int64_t>(std::llround(count), 1, words);
    return trials.improves(candidate);
  };
  for (double count = best(); !trials.any_finished() && count > 1;) improves(count /= 2);
  for (const double factor : {2.0, 1.4}) {
    while (improves(best() / factor) || improves(best() * factor)) continue;
  }
  // Among few segments the time is not smooth: two trees do better with an odd count, for one.
  constexpr double few = 16;
  const auto improves_by = [&](double step) { return improves(best() + step); };
  while (best() <= few && std::ranges::any_of(std::array{-1.0, 1.0, -2.0, 2.0}, improves_by))
    continue;
}

/// The formula for two trees counts whole rounds, though ranks run ahead of them. That is worth
/// about one round, which matters only where there are few.
bool has_few_rounds(const Method& method) {
  constexpr int few_ranks = 128;
  constexpr std::uint64_t few_segments = 6;
  return method.problem.ranks <= few_ranks &&
         method.transfers->segments(method.problem) <= few_segments;
}

bool chooses_segments(const Call& call, const Machine& machine) {
  if (!call.is_broadcast() || call.segments) return false;
  const Method method(call, machine);
  return method.is_segmented() && method.problem.ranks > 1;
}

Call best_choice(const Call& call, const Point& point, Backend& backend) {
  const Method method(call, point.machine);
  Call first = call.is_broadcast() ? call : with_algorithm(call, *method.algorithm);
  if (call.is_broadcast()) first.segments = method.transfers->segments(method.problem);

  Trials trials(first, point, backend);
  if (call.is_broadcast()) {
    try_segments(trials, method.problem.words());
  } else {
    for (const CollectiveAlgorithm& other : method.collective->algorithms)
      trials.improves(with_algorithm(call, other));
  }
  const bool keeps_first =
      point.machine.bus.kind().has_formulas && call.barrier && trials.first_is_good_enough();
  return keeps_first ? first : trials.best();
}

/// All of a point that a trial can depend on, besides its call.
std::string idle_settings(const Point& point) {
  const std::array<std::string_view, 5> load{"seed", "busy", "random_busy", "traffic",
                                             point.origin->workload};
  std::string settings = std::to_string(point.machine.nodes) + (point.traffic ? " traffic" : "");
  for (const SharedLeaf& leaf : point.given) {
    const std::string& key = leaf->key.name;
    if (std::ranges::none_of(load, [&](std::string_view it) { return covers(it, key); }))
      settings += ' ' + key + '=' + dump(leaf->spelling.cell);
  }
  return settings;
}

/// The choice on the idle machine, which suits a call at any place in a program.
Call tuned(const Call& call, const Point& point, const std::function<Backend&()>& backend) {
  if (!needs_trials(call, point.machine)) return call;

  // A sweep over seeds or loads asks the same again and again.
  constexpr std::size_t most_kept = 256;
  static std::map<std::pair<Call, std::string>, Call> choices;
  std::pair question(call, idle_settings(point));
  if (const auto known = choices.find(question); known != choices.end()) return known->second;
  if (choices.size() == most_kept) choices.clear();
  return choices.emplace(std::move(question), best_choice(call, idle_point(point), backend()))
      .first->second;
}

}  // namespace

bool needs_trials(const Call& call, const Machine& machine) {
  if (!call.is_broadcast()) return call.algorithm == "auto" && !formulas_hold(machine);
  if (!chooses_segments(call, machine)) return false;
  return !formulas_hold(machine) ||
         (call.algorithm == "two_tree" && has_few_rounds(Method(call, machine)));
}

Call tuned_at_start(const Call& call, const Point& point,
                    const std::function<Backend&()>& backend) {
  const bool meets_busy_nodes =
      !call.barrier && chooses_segments(call, point.machine) && !busy_nodes(point).empty();
  return meets_busy_nodes ? best_choice(call, busy_point(point), backend())
                          : tuned(call, point, backend);
}

Environment tuning_environment(Run& run) {
  Environment environment = run.environment();
  environment.tune = [&run](const Call& call) {
    return tuned(call, run.point(), [&]() -> Backend& { return run.backend(); });
  };
  return environment;
}

std::uint64_t most_transfers_tried(const Call& call, const Machine& machine) {
  if (call.is_broadcast() || !needs_trials(call, machine)) return 0;
  const Method method(call, machine);
  std::uint64_t most = 0;
  for (const CollectiveAlgorithm& algorithm : method.collective->algorithms) {
    const std::uint64_t transfers = algorithm.rule->transfers(method.problem);
    if (transfers <= max_call_transfers) most = std::max(most, transfers);
  }
  return most;
}

}  // namespace mpesim
