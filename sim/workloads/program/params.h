#pragma once

#include <map>
#include <set>
#include <string>

#include "sim/config/values/types.h"
#include "sim/workloads/program/expression.h"

namespace mpesim {

/// The names that one point's program may use, beside `rank`.
class Params {
 public:
  int nodes = 0;

  void define(const std::string& name, const Value& value) { values_[name] = value; }
  bool is_used(const std::string& name) const { return used_.contains(name); }

  /// The value of the param that `field` names, if it is only that name.
  const Value* stood_for_by(const Field& field);
  /// Throws BadInput.
  Expression expression_in(const Field& field);

 private:
  std::string text_of(const std::string& name);

  std::map<std::string, Value> values_;
  std::set<std::string> used_;
};

namespace type {

Type<std::string> param_name();
/// It is kept as it was typed, since only its use says what it must be.
Type<Value> param_value();

}  // namespace type
}  // namespace mpesim
