#include <fmt/core.h>

#include "sim/config/goal.h"
#include "sim/config/program_check.h"
#include "sim/config/script.h"

namespace mpesim {
namespace {

using SharedGoal = std::shared_ptr<const GoalSchedule>;

Type<SharedGoal> goal_file() {
  const std::string what = "the path of a GOAL file";
  return {{what, schema::text}, [what](const Field& field) {
            const Attachment file = attach(field, field.text(what), max_goal_mib);
            return Parsed<SharedGoal>{std::make_shared<GoalSchedule>(read_goal(file.source)),
                                      {file.path, {}, {file}}};
          }};
}

void complete_program(Point& point) {
  if (point.goal) {
    const int ranks = point.goal->ranks;
    if (point.has("program.per_node"))
      point.refuse("program.goal", "it takes the place of `per_node`; remove one");
    if (point.has("nodes") && point.machine.nodes != ranks) {
      point.refuse(
          "nodes",
          fmt::format("the GOAL file has {} ranks, and supplies `nodes`; remove this", ranks));
    }
    point.machine.nodes = ranks;
    point.program = point.goal->program;
  } else {
    point.require("program.per_node");
    point.require("nodes");
  }
  check_program(point);
}

}  // namespace

Section program_section() {
  return {"program",
          Section::Role::workload,
          {{{"program.per_node.*", "", "Program of node {}",
             "For a node's number, or `rest`: what its core does"},
            type::word_or("rest", type::node()),
            type::script(),
            [](Point& point, const auto& node, const auto& script) {
              (node ? point.program.listed[*node] : point.program.rest) = script;
            }},
           {{"program.goal", "", "Schedule",
             "A schedule in LogGOPSim's GOAL text, in place of `per_node`"},
            goal_file(),
            [](Point& point, const auto& goal) { point.goal = goal; }}},
          complete_program};
}

}  // namespace mpesim
