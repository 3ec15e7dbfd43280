#include "models/workload/graphs.h"

#include <algorithm>
#include <map>
#include <utility>

namespace mpesim {
namespace {

class GraphBuilder {
 public:
  /// Adds an operation that starts after the last gate.
  std::uint32_t add(const Instruction& instruction) {
    const auto index = static_cast<std::uint32_t>(graph_.instructions.size());
    graph_.instructions.push_back(instruction);
    if (gate_) graph_.dependencies->push_back({*gate_, index});
    return index;
  }

  void add_gate(const Instruction& instruction) { gate_ = add(instruction); }
  void add_outstanding(const Instruction& instruction) {
    outstanding_[instruction.request].push_back(add(instruction));
  }

  /// Adds a send that also waits for the outstanding one. In GOAL it could otherwise pass that.
  void add_next_send(const Instruction& send) {
    const std::uint32_t index = add(send);
    depend_on(unnamed_request, index);
    outstanding_[unnamed_request].push_back(index);
  }

  /// Adds a computation as a gate, which also waits for these requests, or else for all.
  void add_join(const RequestList& requests = {}, Cycles length = {}) {
    add_gate({.kind = Instruction::Kind::compute, .count = length.value});
    for (const RequestId request : requests) depend_on(request, *gate_);
    while (requests.empty() && !outstanding_.empty())
      depend_on(outstanding_.begin()->first, *gate_);
  }

  Script take() {
    std::ranges::sort(*graph_.dependencies);
    return std::move(graph_);
  }

 private:
  void depend_on(RequestId request, std::uint32_t then) {
    for (const std::uint32_t earlier : outstanding_[request])
      graph_.dependencies->push_back({earlier, then});
    outstanding_.erase(request);
  }

  Script graph_{.dependencies = std::vector<Dependency>{}};
  std::optional<std::uint32_t> gate_;
  std::map<RequestId, std::vector<std::uint32_t>> outstanding_;
};

}  // namespace

Script as_graph(const Schedule& schedule, const Order& order, const Problem* problem) {
  GraphBuilder graph;
  for (const Schedule::Entry& entry : schedule.entries()) {
    Instruction message{.peer = order.node_at(entry.peer), .size = entry.extent.size};
    if (entry.kind == Schedule::Kind::send) {
      message.kind = Instruction::Kind::send;
      graph.add_next_send(message);
    } else if (entry.kind == Schedule::Kind::receive) {
      message.kind = Instruction::Kind::recv;
      graph.add_gate(message);
    } else if (entry.kind == Schedule::Kind::combine && problem != nullptr) {
      graph.add_join({}, problem->time_to_combine(entry.extent.size));
    } else {
      graph.add_join();
    }
  }
  return graph.take();
}

Script as_graph(const Script& script) {
  if (script.dependencies) return script;
  GraphBuilder graph;
  for (Cursor cursor(script); !cursor.at_end(); cursor.step()) {
    const Instruction& instruction = cursor.instruction();
    if (instruction.kind == Instruction::Kind::wait) {
      graph.add_join();
    } else if (instruction.kind == Instruction::Kind::wait_for) {
      graph.add_join(script.awaited_by(instruction));
    } else if (instruction.blocking) {
      graph.add_gate(instruction);
    } else {
      graph.add_outstanding(instruction);
    }
  }
  return graph.take();
}

}  // namespace mpesim
