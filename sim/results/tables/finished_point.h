#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "sim/results/tables/table.h"

namespace mpesim {

/// A table that has many lines for each point, such as links.csv.
struct DetailTable {
  std::string_view file;
  std::string_view header;
  std::uint64_t most_points = UINT64_MAX;
  bool is_text = false;  ///< If so, a point's lines stand as they are, under its description.
};

/// A point's lines of those tables, by file. They lack their first cell, the point's number.
using Details = std::map<std::string, std::string>;

/// All that a sweep keeps of a point. Journals, shards and clusters carry it as a line of JSON.
struct FinishedPoint {
  std::uint64_t index = 0;
  Row row;
  Details details;
  std::string failure;     ///< What to tell the user, if it or its baseline failed.
  bool repeatable = true;  ///< A crash or a timeout may not happen again.
  std::string warning;     ///< Only a line that has one carries it.

  std::string line() const;

  /// Nothing, if the line is damaged.
  static std::optional<FinishedPoint> from_line(std::string_view line);
};

/// A results folder's points, in order, for `mpesim merge` and `--resume`.
inline constexpr const char* points_file = "points.jsonl";

}  // namespace mpesim
