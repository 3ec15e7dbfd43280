#include "sim/workloads/common/goal_writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "models/core/operation.h"

namespace mpesim {
namespace {

std::string goal_operation(const Instruction& it) {
  if (it.kind == Instruction::Kind::compute) return fmt::format("calc {}", it.count);
  const bool sends = it.kind == Instruction::Kind::send;
  return fmt::format("{} {}b {} {} tag {}", sends ? "send" : "recv", it.size.value,
                     sends ? "to" : "from", it.peer.value,
                     it.tag == any_tag ? "-1" : std::to_string(static_cast<std::uint32_t>(it.tag)));
}

std::string goal_line(const Instruction& it) {
  std::string line = goal_operation(it);
  if (it.cpu != 0) line += fmt::format(" cpu {}", it.cpu);
  if (it.nic != 0) line += fmt::format(" nic {}", it.nic);
  return line;
}

}  // namespace

void write_goal(int ranks, const std::function<Script(NodeId)>& graph_of, const Sink& sink) {
  sink(fmt::format("num_ranks {}\n", ranks));
  for (NodeId node; node.value < ranks; ++node.value) {
    Script graph = graph_of(node);
    std::ranges::stable_sort(*graph.dependencies, {}, &Dependency::then);
    auto edge = graph.dependencies->begin();
    std::string text = fmt::format("\nrank {} {{\n", node.value);
    for (std::uint32_t index = 0; index < graph.instructions.size(); ++index) {
      text += fmt::format("l{}: {}\n", index + 1, goal_line(graph.instructions[index]));
      for (; edge != graph.dependencies->end() && edge->then == index; ++edge) {
        text += fmt::format("l{} {} l{}\n", index + 1, edge->on_start ? "irequires" : "requires",
                            edge->first + 1);
      }
    }
    sink(text + "}\n");
  }
}

}  // namespace mpesim
