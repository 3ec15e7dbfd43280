#pragma once

#include <optional>

#include "models/workload/program.h"
#include "sim/config/values/types.h"
#include "sim/workloads/program/params.h"

namespace mpesim {

/// A list of operations, as under `program.per_node`.
class TypedScript {
 public:
  explicit TypedScript(SharedScript plain) : plain_(std::move(plain)) {}
  /// One with expressions or params, which is read again for each point.
  explicit TypedScript(const Field& field)
      : tree_(std::make_shared<Value>(field.value)), key_(field.key) {}

  /// `first_rank` is the lowest that runs it. Throws BadInput.
  SharedScript with(Params& params, NodeId first_rank) const;

 private:
  SharedScript plain_;
  std::shared_ptr<const Value> tree_;
  std::string key_;
};

namespace type {

Type<TypedScript> script();

}  // namespace type
}  // namespace mpesim
