#pragma once

#include "sim/config/keys/key_table.h"
#include "sim/results/tables/table.h"

namespace mpesim {

/// The column that a key has where it is swept.
inline Column key_column(const KeyName& key) {
  const std::string unit(key.holds_keys ? "" : unit_of(key.key->shape.quantity));
  return {key.name, label_of(key), unit, Column::Role::key};
}

}  // namespace mpesim
