#include "sim/workloads/program/formulas.h"

#include <fmt/core.h>

#include <algorithm>

namespace mpesim {

template <class Target>
void Formulas::Formula<Target>::refuse(NodeId rank, std::string_view why) const {
  typed.place.refuse(key, fmt::format("on rank {}, {}", rank.value, why));
}

template <class Target>
void Formulas::Formula<Target>::apply(Target& target, NodeId rank) const {
  std::int64_t value = 0;
  try {
    value = expression.on(rank.value);
  } catch (const BadExpression& error) {
    refuse(rank, fmt::format("{} has no value: {}", quote(typed.text), error.what()));
  }
  if (value < slot.least || value > slot.most) {
    const std::string range =
        slot.most == INT64_MAX ? fmt::format("{} or more", slot.least)
                               : fmt::format("from {} to {}", slot.least, with_commas(slot.most));
    refuse(rank, fmt::format("{} is {}, but it must be {}; change it, or add a `when`",
                             quote(typed.text), value, range));
  }
  slot.set(target, value);
}

void Formulas::add(std::uint32_t place, const Field& field, Expression expression,
                   Slot<Instruction> slot) {
  depends_on_rank_ |= expression.depends_on_rank();
  if (place >= of_instructions_.size()) of_instructions_.resize(place + 1);
  of_instructions_[place].push_back(
      {field.value, field.key, std::move(expression), std::move(slot)});
}

void Formulas::add(std::uint32_t place, const Field& field, Expression expression,
                   Slot<Call> slot) {
  depends_on_rank_ |= expression.depends_on_rank();
  if (place >= of_calls_.size()) of_calls_.resize(place + 1);
  of_calls_[place].push_back({field.value, field.key, std::move(expression), std::move(slot)});
}

void Formulas::fill_in(Instruction& instruction, std::uint32_t place, NodeId rank) const {
  if (place >= of_instructions_.size()) return;
  for (const Formula<Instruction>& formula : of_instructions_[place])
    formula.apply(instruction, rank);
}

void Formulas::fill_in(Call& call, std::uint32_t index, NodeId rank) const {
  if (index < of_calls_.size()) {
    for (const Formula<Call>& formula : of_calls_[index]) formula.apply(call, rank);
  }
  std::ranges::sort(call.group);
}

}  // namespace mpesim
