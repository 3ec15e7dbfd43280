#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "models/workload/program.h"
#include "sim/config/yaml/field.h"
#include "sim/workloads/program/expression.h"

namespace mpesim {

/// Where an expression's value goes in an instruction or a call, and what it may be.
template <class Target>
struct Slot {
  std::int64_t least = 0;
  std::int64_t most = INT64_MAX;
  std::function<void(Target&, std::int64_t)> set;
};

/// The expressions of one script. Filling in throws BadInput, which names the line and the rank.
class Formulas final : public RankValues {
 public:
  /// `place` is that of an instruction, or the index of a call.
  void add(std::uint32_t place, const Field& field, Expression expression, Slot<Instruction> slot);
  void add(std::uint32_t place, const Field& field, Expression expression, Slot<Call> slot);

  bool depends_on_rank() const { return depends_on_rank_; }

  void fill_in(Instruction& instruction, std::uint32_t place, NodeId rank) const override;
  void fill_in(Call& call, std::uint32_t index, NodeId rank) const override;

 private:
  template <class Target>
  struct Formula {
    Value typed;
    std::string key;
    Expression expression;
    Slot<Target> slot;

    void apply(Target& target, NodeId rank) const;
    [[noreturn]] void refuse(NodeId rank, std::string_view why) const;
  };

  std::vector<std::vector<Formula<Instruction>>> of_instructions_;
  std::vector<std::vector<Formula<Call>>> of_calls_;
  bool depends_on_rank_ = false;
};

}  // namespace mpesim
