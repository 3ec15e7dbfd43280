#include "models/core/named.h"
#include "models/workload/group_call.h"
#include "sim/config/calls.h"

namespace mpesim {
namespace {

void run_everywhere(Point& point, const Call& call) {
  const auto key_of = [&](std::string_view own) {
    return std::string(point.workload).append(".").append(own);
  };
  point.require("nodes");
  point.operations = check_call(point, call, [&](std::string_view key, const std::string& why) {
    point.refuse(key_of(key), why);
  });

  const Method method(call, point.machine);
  Bytes total;
  for (Rank rank; rank.value < point.machine.nodes; ++rank.value) total += method.memory_of(rank);
  claim_memory(point, total, key_of("size"));
  point.program = Program::of(call);
  point.root = call.root_or_first();
}

void complete_broadcast(Point& point) {
  point.require("broadcast.size");
  run_everywhere(point, point.broadcast);
}

void complete_collective(Point& point) {
  point.require("collective.operation");
  if (named(collectives(), point.collective.collective).sized) {
    point.require("collective.size");
  } else {
    point.collective.size = Bytes{};
  }
  run_everywhere(point, point.collective);
}

}  // namespace

Section broadcast_section() {
  return {"broadcast",
          Section::Role::workload,
          {{{"broadcast.algorithm", "apoc", "Algorithm", "How the message spreads"},
            type::broadcast_algorithm(),
            [](Point& point, const auto& name) { point.broadcast.algorithm = name; }},
           {{"broadcast.size", "", "Message size", "The message. Required"},
            type::message_size(),
            [](Point& point, const auto& size) { point.broadcast.size = size; }},
           {{"broadcast.root", "0", "Root", "The node that has the message"},
            type::node(),
            [](Point& point, const auto& root) { point.broadcast.root = root; }},
           {{"broadcast.segments", "auto", "Segments",
             "How many pieces a pipelining algorithm sends; at most one a word"},
            type::segments(),
            [](Point& point, const auto& count) { point.broadcast.segments = count; }},
           {{"broadcast.steps", "", "Steps", "Replaces the steps of an atomic chain's body nodes"},
            type::steps(),
            [](Point& point, const auto& steps) { point.broadcast.steps = steps; }},
           {{"broadcast.order", "", "Order",
             "Replaces the algorithm's order: every node once, the root first"},
            type::distinct_nodes(),
            [](Point& point, const auto& order) { point.broadcast.order = order; }}},
          complete_broadcast};
}

Section collective_section() {
  return {"collective",
          Section::Role::workload,
          {{{"collective.operation", "", "Operation", "What the nodes do together. Required"},
            type::choice(names_in(collectives())),
            [](Point& point, const auto& name) { point.collective.collective = name; }},
           {{"collective.algorithm", "auto", "Algorithm",
             "One of the operation's, from `mpesim list collectives`"},
            type::collective_algorithm(),
            [](Point& point, const auto& name) { point.collective.algorithm = name; }},
           {{"collective.size", "", "Size",
             "One node's block, or the vector of a reduction. Required, except for a barrier"},
            type::message_size(),
            [](Point& point, const auto& size) { point.collective.size = size; }},
           {{"collective.root", "0", "Root", "The root of a scatter, gather or reduce"},
            type::node(),
            [](Point& point, const auto& root) { point.collective.root = root; }}},
          complete_collective};
}

}  // namespace mpesim
