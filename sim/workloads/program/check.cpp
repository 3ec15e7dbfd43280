#include "sim/workloads/program/check.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/workload/cursor.h"
#include "models/workload/group_call.h"
#include "models/workload/point_to_point.h"
#include "sim/workloads/common/calls.h"

namespace mpesim {
namespace {

/// Loops can be endless in effect. Beyond this, the status register finds a disagreement itself.
constexpr int most_instructions_paired = 100'000;

/// Posting takes no time, so all that the nodes post before they block is in memory at once.
constexpr std::uint64_t max_posted_at_once = 4'000'000;

/// A script, and the nodes that run it.
struct Role {
  std::string key;
  const Script* script;
  std::vector<NodeId> nodes;
};

std::vector<Role> roles_of(const Point& point, const Program& program) {
  const bool is_goal = point.has("program.goal");
  std::vector<Role> roles;
  for (const auto& [node, script] : program.listed) {
    roles.push_back({is_goal ? "program.goal" : fmt::format("program.per_node.{}", node.value),
                     script.get(),
                     {node}});
    if (!point.has_node(node)) point.refuse(roles.back().key, point.no_such_node(node));
  }
  Role rest{"program.per_node.rest", program.rest.get()};
  for (NodeId node; point.has_node(node); ++node.value) {
    if (!program.listed.contains(node)) rest.nodes.push_back(node);
  }
  if (!rest.nodes.empty()) roles.push_back(std::move(rest));
  return roles;
}

[[noreturn]] void refuse_at(const Point& point, const Role& role, const Instruction& instruction,
                            const std::string& why) {
  Place{point.place_of(role.key).source, instruction.line}.refuse(role.key, why);
}

/// It runs that many `times` on each node. Returns the operations that they may hold for it at
/// once.
std::uint64_t check_instruction(Point& point, const Role& role, const Instruction& instruction,
                                std::uint64_t times) {
  for (const NodeId node : {instruction.peer, instruction.next}) {
    if (!point.has_node(node)) refuse_at(point, role, instruction, point.no_such_node(node));
  }
  const std::uint64_t posted =
      role.nodes.size() * (instruction.blocking ? 1 : std::min(times, max_call_transfers));
  if (instruction.kind <= Instruction::Kind::fwd) point.demands.transfers = true;
  if (instruction.kind == Instruction::Kind::fwd) point.demands.chains = true;
  if (instruction.kind != Instruction::Kind::call) return posted;

  const Call& call = role.script->calls[instruction.index];
  const auto refuse = [&](std::string_view key, const std::string& why) {
    refuse_at(point, role, instruction, fmt::format("{}: {}", key, why));
  };
  const Demands demands = check_call(point, call, refuse);
  point.demands.include(demands);
  if (call.collective == "barrier" && point.machine.timing.sync == Cycles{} &&
      times > max_call_transfers) {
    refuse("repeat", fmt::format("with `timing.sync: 0` a barrier takes no time, so `max_cycles` "
                                 "could not end this; repeat it at most {} times",
                                 with_commas(max_call_transfers)));
  }
  for (const NodeId node : role.nodes) {
    if (call.group.empty() || std::ranges::binary_search(call.group, node)) continue;
    refuse("group",
           fmt::format("node {} runs this but is not in the group; give it a list of its own",
                       node.value));
  }
  return posted + demands.operations * role.nodes.size() / point.machine.nodes;
}

std::uint64_t check_script(Point& point, const Role& role) {
  struct Loop {
    std::size_t end;
    Cycles times;  // It saturates.
  };
  const std::vector<Instruction>& instructions = role.script->instructions;
  std::vector<Loop> loops{{instructions.size(), Cycles{1}}};
  std::uint64_t operations = 0;
  for (std::size_t place = 0; place < instructions.size(); ++place) {
    const Instruction& it = instructions[place];
    while (place >= loops.back().end) loops.pop_back();
    operations += check_instruction(point, role, it, loops.back().times.value);
    if (it.kind == Instruction::Kind::repeat)
      loops.push_back({it.index, loops.back().times * it.count});
  }
  return operations;
}

using Operations = Amount<struct OperationsTag>;

/// What a stretch of a script posts without blocking in between.
struct Posting {
  Operations at_start;
  Operations at_end;
  Operations most;
  bool blocks = false;
  int line = 0;  // Where `most` is reached.

  void then(const Posting& next) {
    if (const Operations joined = std::max(at_end + next.at_start, next.most); joined > most) {
      most = joined;
      line = next.line;
    }
    if (!blocks) at_start += next.at_start;
    at_end = next.blocks ? next.at_end : at_end + next.at_end;
    blocks = blocks || next.blocks;
  }
};

Posting repeated(Posting body, const Instruction& repeat) {
  if (repeat.count == 0) return {};
  if (body.blocks) {
    if (repeat.count > 1) body.then(Posting(body));
    return body;
  }
  const Operations all = body.most * repeat.count;
  return {all, all, all, false, repeat.line};
}

Posting posting_of(const Script& script, std::size_t place, std::size_t end) {
  Posting whole;
  while (place < end) {
    const Instruction& it = script.instructions[place++];
    const bool is_instant = it.kind == Instruction::Kind::compute && it.count == 0;
    if (it.kind == Instruction::Kind::repeat) {
      whole.then(repeated(posting_of(script, std::exchange(place, it.index), it.index), it));
    } else if (!is_instant) {
      const Operations posted(it.blocking ? 0 : 1);
      whole.then({posted, posted, posted, it.blocking, it.line});
    }
  }
  return whole;
}

void check_posting(const Point& point, const std::vector<Role>& roles) {
  Operations total;
  for (const Role& role : roles) {
    const Posting posting = posting_of(*role.script, 0, role.script->instructions.size());
    total += posting.most * role.nodes.size();
    if (total.value <= max_posted_at_once) continue;
    refuse_at(point, role, {.line = posting.line},
              fmt::format("all nodes together post over the limit of {} operations in one cycle; "
                          "put a `wait` in it",
                          with_commas(max_posted_at_once)));
  }
}

std::string_view difference(const Call& one, const Call& other) {
  if (one.collective != other.collective) return "operation";
  if (one.root != other.root) return "root";
  if (one.size != other.size) return "size";
  if (one.barrier != other.barrier) return "barrier";
  return one.algorithm != other.algorithm ? "algorithm" : "segments, steps or order";
}

/// A node's k-th call on a group pairs with every other member's k-th.
void check_pairing(const Point& point, const std::vector<Role>& roles) {
  struct Made {
    std::shared_ptr<const Call> call;
    NodeId node;
    int line;
  };
  std::map<std::vector<NodeId>, std::vector<Made>> first_made;
  for (const Role& role : roles) {
    if (role.script->calls.empty()) continue;
    std::vector<std::shared_ptr<const Call>> calls;
    for (const Call& call : role.script->calls)
      calls.push_back(std::make_shared<Call>(call.resolved(point.machine.nodes)));

    std::map<std::vector<NodeId>, std::size_t> counts;
    Cursor cursor(*role.script);
    for (int left = most_instructions_paired; left > 0 && !cursor.at_end(); --left, cursor.step()) {
      const Instruction& instruction = cursor.instruction();
      if (instruction.kind != Instruction::Kind::call) continue;
      const auto& call = calls[instruction.index];
      std::vector<Made>& made = first_made[call->group];
      const std::size_t number = counts[call->group]++;
      if (number == made.size()) made.push_back({call, role.nodes.front(), instruction.line});
      const Made& first = made[number];
      if (*first.call == *call) continue;
      refuse_at(point, role, instruction,
                fmt::format("this is node {}'s Bcast or collective number {}, so it pairs with "
                            "node {}'s on line {}, but they "
                            "disagree on the {}; make them the same",
                            role.nodes.front().value, number + 1, first.node.value, first.line,
                            difference(*first.call, *call)));
    }
  }
}

Bytes memory_of(const Point& point, const Role& role) {
  Bytes total = MessageLayout(*role.script).end() * role.nodes.size();
  std::vector<Bytes> largest(role.nodes.size());
  for (const Call& call : role.script->calls) {
    const Method method(call, point.machine);
    const NodeId root = call.root_or_first();
    for (std::size_t place = 0; place < largest.size(); ++place) {
      const NodeId node = role.nodes[place];
      const auto index = call.group.empty()
                             ? node.value
                             : std::ranges::lower_bound(call.group, node) - call.group.begin();
      const Rank rank{node == root ? 0 : static_cast<int>(index) + (node < root ? 1 : 0)};
      largest[place] = std::max(largest[place], method.memory_of(rank));
    }
  }
  for (const Bytes buffer : largest) total += buffer;
  return total;
}

}  // namespace

void check_program(Point& point, const Program& program) {
  const std::vector<Role> roles = roles_of(point, program);
  Bytes memory;
  for (const Role& role : roles) {
    point.demands.operations += check_script(point, role);
    memory += memory_of(point, role);
  }
  check_posting(point, roles);
  check_pairing(point, roles);
  claim_memory(point, memory, "program");
}

}  // namespace mpesim
