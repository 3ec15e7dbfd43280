// A whole workload, to show what one takes: node 0 and a peer bounce a message back and forth.

#include "models/workload/program_workload.h"
#include "sim/experiment/workload_kind.h"

namespace mpesim {
namespace {

struct PingSettings {
  NodeId peer;
  int rounds = 0;
};

void complete_ping(Point& point) {
  point.require_peers();
  const NodeId peer = point.settings.of<PingSettings>().peer;
  if (!point.has_node(peer)) point.refuse("ping.peer", point.no_such_node(peer));
  point.demands.transfers = true;
}

Section ping_section() {
  return {
      "ping", Section::Role::workload,
      keys_of<PingSettings>({{{"ping.peer", "1", "Peer", "The node that answers"},
                              type::node(),
                              [](PingSettings& it, const auto& peer) { it.peer = peer; }},
                             {{"ping.rounds", "1", "Rounds", "How many round trips"},
                              type::count(1, 1000),
                              [](PingSettings& it, const auto& rounds) { it.rounds = rounds; }}}),
      complete_ping};
}

SharedScript rounds_with(NodeId peer, int rounds, Instruction::Kind first, Instruction::Kind then) {
  Script script;
  for (int round = 0; round < rounds; ++round) {
    for (const Instruction::Kind kind : {first, then})
      script.instructions.push_back({.kind = kind, .peer = peer, .size = Bytes{4}});
  }
  return std::make_shared<Script>(script);
}

void run_ping(Run& run) {
  using enum Instruction::Kind;
  const auto [peer, rounds] = run.point().settings.of<PingSettings>();
  ProgramWorkload workload({{{NodeId{0}, rounds_with(peer, rounds, send, recv)},
                             {peer, rounds_with(NodeId{0}, rounds, recv, send)}}},
                           run.environment());
  if (run.simulate(&workload)) run.report("round_trip_cycles", run.verdict().cycles.value / rounds);
}

void add_ping_columns(const Config& /*config*/, Columns& columns) {
  columns.push_back({"round_trip_cycles", "Round trip", "cycles"});
}

}  // namespace

extern const WorkloadKind ping_workload{"ping", ping_section, add_ping_columns, run_ping};

}  // namespace mpesim
