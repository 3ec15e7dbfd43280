#include "sim/mpi/launch/tuner.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "sim/workloads/common/theory.h"
#include "sim/workloads/common/tuning.h"
#include "sim/workloads/mpi/settings.h"

namespace mpesim::mpi {
namespace {

std::uint64_t rounded_down(std::uint64_t elements) {
  const int dropped = std::max<int>(std::bit_width(elements), 3) - 3;
  return elements >> dropped << dropped;
}

/// Without `is_exact`, sizes that agree in three bits share their trials, and so do all roots.
Json question_for(const Call& call, bool is_exact) {
  const std::uint64_t element = call.reduction.type->size.value;
  Json group = Json::array();
  for (const NodeId node : call.group) group.push_back(node.value);
  const std::uint64_t elements = call.size.value / element;
  return {call.collective,
          call.algorithm,
          (is_exact ? elements : rounded_down(elements)) * element,
          element,
          call.barrier,
          std::move(group),
          is_exact ? Json(call.root->value) : Json()};
}

void answer_questions(Run& run, Connection& asker) {
  std::map<std::uint64_t, ElementType> elements;
  while (const std::optional<std::string> line = asker.receive()) {
    const Json question = Json::parse(*line);
    ElementType& element = elements[question[3]];
    element.size = Bytes{question[3].get<std::uint64_t>()};
    Call call{.collective = question[0],
              .algorithm = question[1],
              .size = Bytes{question[2].get<std::uint64_t>()},
              .barrier = question[4],
              .reduction = {&element}};
    for (const int node : question[5]) call.group.emplace_back(node);
    if (!question[6].is_null()) call.root = NodeId{question[6].get<int>()};
    const Call best = tuning_environment(run).tune(call.resolved(run.point().machine.nodes));
    asker.send(dump(Json::array({best.algorithm, best.segments.value_or(0)})));
  }
}

}  // namespace

Tuner::Tuner(Run& run) : machine_(run.point().machine) {
  const auto& algorithms = run.point().settings.of<MpiSettings>().algorithms;
  if (formulas_hold(machine_) && algorithms.at("bcast") != "two_tree") return;
  copy_.emplace([&](Connection& parent) { answer_questions(run, parent); });
}

Call Tuner::tuned(Call call) {
  if (!needs_trials(call, machine_)) return call;
  // A program may have a new size and a new root in every step.
  constexpr std::size_t most_exact = 8;
  const std::string exact = dump(question_for(call, true));
  const bool is_exact = answers_.size() < most_exact || answers_.contains(exact);
  const auto [entry, is_new] =
      answers_.try_emplace(is_exact ? exact : dump(question_for(call, false)));
  auto& [question, answer] = *entry;
  if (is_new) {
    copy_.value().connection().send(question);
    const std::optional<std::string> line = copy_->connection().receive();
    if (!line)
      throw std::runtime_error("the trials of its algorithms failed; name one in the config");
    answer = Json::parse(*line);
  }
  call.algorithm = answer[0];
  if (answer[1] != 0) call.segments = answer[1];
  return call;
}

}  // namespace mpesim::mpi
