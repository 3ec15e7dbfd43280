#include "sim/workloads/program/check.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "models/workload/call_layout.h"
#include "models/workload/cursor.h"
#include "models/workload/group_call.h"
#include "models/workload/nics.h"
#include "models/workload/point_to_point.h"
#include "sim/workloads/common/calls.h"
#include "sim/workloads/program/posting.h"

namespace mpesim {
namespace {

/// Loops can be endless in effect. Beyond these, the status register finds a disagreement itself.
constexpr std::uint64_t most_instructions_paired = 100'000;
constexpr std::uint64_t most_paired_over_ranks = 4'000'000;

/// Posting takes no time, so all that the nodes post before they block is in memory at once.
constexpr std::uint64_t max_posted_at_once = 4'000'000;

/// A script, written out, and the nodes that run it.
struct Role {
  std::string key;
  const Script& script;
  std::span<const NodeId> nodes;
  bool is_one_of_many = false;  ///< Whether the user wrote it once for all ranks.
};

std::string_view difference(const Call& one, const Call& other) {
  if (one.collective != other.collective) return "operation";
  if (one.root != other.root) return "root";
  if (one.size != other.size) return "size";
  if (one.reduction != other.reduction) return "type or op";
  if (one.barrier != other.barrier) return "barrier";
  return one.algorithm != other.algorithm ? "algorithm" : "segments, steps or order";
}

/// Sees one role at a time, so that no more than one rank's script is ever written out.
class ProgramCheck {
 public:
  ProgramCheck(Point& point, const Nics& nics) : point_(point), nics_(nics) {}

  void add(const std::string& key, const Script& script, std::span<const NodeId> nodes) {
    if (!script.by_rank) return add({key, script, nodes});
    for (const NodeId& node : nodes) add({key, script.written_out(node), {&node, 1}, true});
  }

  Bytes memory() const { return memory_; }

 private:
  struct CheckedCall {
    Demands demands;
    Method method;
  };
  using CallEntry = std::pair<const Call, CheckedCall>;

  struct FirstMade {
    const Call* call;
    NodeId node;
    int line;
  };

  void add(const Role& role) {
    calls_of_role_.assign(role.script.calls.size(), nullptr);
    check_script(role);
    check_posting(role);
    check_pairing(role);
    add_memory(role);
  }

  [[noreturn]] void refuse(const Role& role, int line, const std::string& why) const {
    const std::string rank =
        role.is_one_of_many ? fmt::format("on rank {}, ", role.nodes.front().value) : "";
    Place{point_.place_of(role.key).source, line}.refuse(role.key, rank + why);
  }

  void check_script(const Role& role) {
    struct Loop {
      std::size_t end;
      Operations times;  // It saturates.
    };
    const std::vector<Instruction>& instructions = role.script.instructions;
    std::vector<Loop> loops{{instructions.size(), Operations{1}}};
    for (std::size_t place = 0; place < instructions.size(); ++place) {
      const Instruction& it = instructions[place];
      while (place >= loops.back().end) loops.pop_back();
      check_instruction(role, it, loops.back().times.value);
      if (it.kind == Instruction::Kind::repeat)
        loops.push_back({it.index, loops.back().times * it.count});
    }
  }

  /// It runs that many `times` on each node.
  void check_instruction(const Role& role, const Instruction& it, std::uint64_t times) {
    for (const NodeId node : {it.peer, it.next}) {
      if (!point_.has_node(node)) refuse(role, it.line, point_.no_such_node(node));
    }
    Demands& demands = point_.demands;
    demands.operations +=
        role.nodes.size() * (it.blocking ? 1 : std::min(times, max_call_transfers));
    demands.transfers |= it.kind <= Instruction::Kind::fwd;
    demands.chains |= it.kind == Instruction::Kind::fwd;
    if (it.kind == Instruction::Kind::call) check_making_of_call(role, it, times);
  }

  void check_making_of_call(const Role& role, const Instruction& it, std::uint64_t times) {
    const Call& typed = role.script.calls[it.index];
    const auto& [call, checked] = *(calls_of_role_[it.index] = &checked_call(role, it.line, typed));
    point_.demands.include(checked.demands);
    point_.demands.operations +=
        checked.demands.operations * role.nodes.size() / point_.machine.nodes;
    const bool is_alone = call.group.size() == 1;
    if ((call.collective == "barrier" || is_alone) && point_.machine.timing.sync == Cycles{} &&
        times > max_call_transfers) {
      refuse(role, it.line,
             fmt::format("repeat: with `timing.sync: 0` a {} takes no time, so `max_cycles` "
                         "could not end this; repeat it at most {} times",
                         is_alone ? "call on a group of one" : "barrier",
                         with_commas(max_call_transfers)));
    }
    for (const NodeId node : role.nodes) {
      if (typed.group.empty() || std::ranges::binary_search(typed.group, node)) continue;
      refuse(role, it.line,
             fmt::format("group: node {} runs this but is not in the group; give it a list of its "
                         "own, or add a `when`",
                         node.value));
    }
  }

  const CallEntry& checked_call(const Role& role, int line, const Call& typed) {
    const auto refuse_key = [&](std::string_view key, const std::string& why) {
      refuse(role, line, fmt::format("{}: {}", key, why));
    };
    // These two could hide behind the one spelling, which leaves out a group of every node.
    if (const auto twice = std::ranges::adjacent_find(typed.group); twice != typed.group.end())
      refuse_key("group", fmt::format("node {} is listed twice; keep one", twice->value));
    if (!typed.group.empty() && !point_.has_node(typed.group.back()))
      refuse_key("group", point_.no_such_node(typed.group.back()));

    const Call call = typed.resolved(point_.machine.nodes);
    if (const auto known = calls_.find(call); known != calls_.end()) return *known;
    const Demands demands = check_call(point_, call, refuse_key);
    return *calls_.emplace(call, CheckedCall{demands, {call, point_.machine}}).first;
  }

  void check_posting(const Role& role) {
    const auto [peak, line] = posting_peak(role.script);
    posted_ += peak * role.nodes.size();
    if (posted_.value <= max_posted_at_once) return;
    refuse(role, line,
           fmt::format("all nodes together post over the limit of {} operations in one cycle; "
                       "put a `wait` in it",
                       with_commas(max_posted_at_once)));
  }

  /// A node's k-th call on a group pairs with every other member's k-th.
  void check_pairing(const Role& role) {
    if (role.script.calls.empty()) return;
    std::uint64_t left = most_instructions_paired;
    if (role.is_one_of_many) left = std::min(left, most_paired_over_ranks / point_.machine.nodes);

    std::map<std::vector<NodeId>, std::size_t> counts;
    for (Cursor cursor(role.script); left > 0 && !cursor.at_end(); --left, cursor.step()) {
      const Instruction it = cursor.instruction();
      if (it.kind != Instruction::Kind::call) continue;
      const Call& call = calls_of_role_[it.index]->first;
      std::vector<FirstMade>& made = first_made_[call.group];
      const std::size_t number = counts[call.group]++;
      if (number == made.size()) made.push_back({&call, role.nodes.front(), it.line});
      const FirstMade& first = made[number];
      if (first.call == &call) continue;
      refuse(role, it.line,
             fmt::format("this is node {}'s Bcast or collective number {}, so it pairs with node "
                         "{}'s on line {}, but they disagree on the {}; make them the same",
                         role.nodes.front().value, number + 1, first.node.value, first.line,
                         difference(*first.call, call)));
    }
  }

  void add_memory(const Role& role) {
    const MessageLayout messages(role.script, point_.machine);
    const std::vector<std::uint32_t> queues = queues_of_calls(role.script, point_.machine);
    for (const NodeId node : role.nodes) {
      CallLayout layout;
      for (std::size_t number = 0; number < queues.size(); ++number) {
        const auto& [call, checked] = *calls_of_role_[number];
        const NodeId root = call.root_or_first();
        const auto index = call.group.empty()
                               ? node.value
                               : std::ranges::lower_bound(call.group, node) - call.group.begin();
        const Rank rank{node == root ? 0 : static_cast<int>(index) + (node < root ? 1 : 0)};
        layout.add(queues[number], checked.method.memory_of(rank));
      }
      memory_ += messages.end() + nics_.extra_memory_of(node, messages) + layout.size();
    }
  }

  Point& point_;
  const Nics& nics_;
  std::map<Call, CheckedCall> calls_;  // Each in its one spelling.
  std::vector<const CallEntry*> calls_of_role_;
  std::map<std::vector<NodeId>, std::vector<FirstMade>> first_made_;  // By group.
  Operations posted_;
  Bytes memory_;
};

void claim_nics(Point& point, int nics) {
  constexpr int max_engines = 2 * max_nodes;
  point.demands.nics = nics;
  if (nics * point.machine.nodes <= max_engines) return;
  point.refuse("program.goal",
               fmt::format("{} ranks with {} NICs each are over the limit of {} NICs in all; use "
                           "fewer values of `nic`",
                           with_commas(point.machine.nodes), nics, with_commas(max_engines)));
}

}  // namespace

void check_program(Point& point, const Program& program) {
  const bool is_goal = point.has("program.goal");
  const Nics nics(program);
  claim_nics(point, nics.count());
  ProgramCheck check(point, nics);
  for (const auto& [node, script] : program.listed) {
    const std::string key =
        is_goal ? "program.goal" : fmt::format("program.per_node.{}", node.value);
    if (!point.has_node(node)) point.refuse(key, point.no_such_node(node));
    check.add(key, *script, {&node, 1});
  }
  std::vector<NodeId> rest;
  for (NodeId node; point.has_node(node); ++node.value) {
    if (!program.listed.contains(node)) rest.push_back(node);
  }
  if (!rest.empty()) check.add("program.per_node.rest", *program.rest, rest);
  claim_memory(point, check.memory(), "program");
}

}  // namespace mpesim
