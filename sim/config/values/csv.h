#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "sim/config/yaml/field.h"

namespace mpesim {

struct CsvColumn {
  Names names;               ///< Its own, and then the others that a header may give it.
  bool is_optional = false;  ///< Such columns come last.
};

/// A row's cells, in the order of the columns that were asked for. An optional one may be null.
using CsvRow = std::span<const Field>;

/// Reads a table of numbers as a spreadsheet or a script saves it: with commas, semicolons, tabs or
/// spaces between its cells, and with or without a header. A header may follow a title, and have
/// its columns in any order, among others. Empty rows, and those that start with `#`, are skipped.
/// Throws BadInput.
void read_csv(const SharedSource& source, std::span<const CsvColumn> columns,
              const std::function<void(CsvRow)>& take);

}  // namespace mpesim
