#pragma once

#include <memory>
#include <optional>

#include "sim/workloads/program/formulas.h"
#include "sim/workloads/program/params.h"

namespace mpesim {

/// Reads the values in operations: each is a literal, the name of a param, or an expression.
class ValueReader {
 public:
  /// Without `params`, it only notes whether they are needed.
  explicit ValueReader(Params* params) : params_(params) {}

  bool needs_params() const { return needs_params_; }
  int nodes() const { return params_ != nullptr ? params_->nodes : max_nodes; }
  const std::shared_ptr<Formulas>& formulas() const { return formulas_; }

  /// Of an expression, the value is left for `slot` of the instruction or call at `place`.
  template <class T, class Target>
  Parsed<T> number(const Field& field, const Type<T>& type, std::uint32_t place,
                   Slot<Target> slot) {
    const Field meant = substitute(field);
    try {
      return type.read(meant);
    } catch (const BadInput&) {
      if (!is_expression(meant)) throw;
    }
    expression(meant, place, std::move(slot));
    return {T{}, {field.value.text}};
  }

  template <class Target>
  void expression(const Field& field, std::uint32_t place, Slot<Target> slot) {
    needs_params_ = true;
    if (params_ != nullptr)
      formulas_->add(place, field, params_->expression_in(field), std::move(slot));
  }

  /// Of a value that is no number. `is_known` tells a name of its own from a param's.
  template <class T>
  Parsed<T> other(const Field& field, const Type<T>& type, bool is_known) {
    if (is_known || !is_identifier(field.value.text)) return type.read(field);
    needs_params_ = true;
    return params_ != nullptr ? type.read(substitute(field)) : Parsed<T>{T{}, {field.value.text}};
  }

  /// The value of the param that it names, or else itself.
  Field substitute(const Field& field) const;
  /// Whether it has a name or an operator, which a mistyped number has not.
  static bool is_expression(const Field& field);

 private:
  Params* params_;
  bool needs_params_ = false;
  std::shared_ptr<Formulas> formulas_ = std::make_shared<Formulas>();
};

}  // namespace mpesim
