#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/common/json.h"

namespace mpesim {

struct Column {
  enum class Role : std::uint8_t { key, outcome, result };

  std::string name;
  std::string label;
  std::string unit;
  Role role = Role::result;
  bool headline = false;  ///< Whether a table for the terminal has room for it.
  bool explained = true;  ///< Whether `explain` lists it. If not, it shows it in some other way.
};

using Columns = std::vector<Column>;

inline Column headline(Column column, bool is_headline = true) {
  column.headline = is_headline;
  return column;
}

/// Adds columns that `explain` shows in its own way.
inline void add_unlisted(Columns& columns, std::initializer_list<Column> added) {
  for (const Column& column : added) columns.emplace_back(column).explained = false;
}

/// A cell for each column. An empty one is null.
using Row = std::vector<Json>;

inline std::optional<std::size_t> find_column(const Columns& columns, std::string_view name) {
  for (std::size_t place = 0; place < columns.size(); ++place) {
    if (columns[place].name == name) return place;
  }
  return std::nullopt;
}

/// The cells, by the names of their columns.
inline Json as_object(const Columns& columns, const Row& row) {
  Json object;
  for (std::size_t place = 0; place < row.size(); ++place) object[columns[place].name] = row[place];
  return object;
}

/// Takes rows one at a time, so that a sweep need not keep them.
class RowSink {
 public:
  virtual ~RowSink() = default;
  virtual void add(const Row& row) = 0;
  virtual void finish() {}
};

}  // namespace mpesim
