// The command that averages rows which a script has chosen or changed.

#include <iostream>

#include "sim/cli/commands.h"
#include "sim/common/errors.h"
#include "sim/results/tables/seed_summary.h"
#include "sim/system/console.h"
#include "sim/system/files.h"

namespace mpesim {
namespace {

struct Table {
  Columns columns;
  std::vector<Row> rows;
};

[[noreturn]] void refuse(const std::string& fault) {
  throw BadInput(
      "standard input: " + fault +
      R"(; give JSON such as {"keys": ["nodes"], "results": ["cycles"], "rows": [[4, 19], [4, 21]]})");
}

Table read_table(std::istream& input) try {
  const Json given = Json::parse(input);
  Table table{.rows = given.at("rows")};
  for (const std::string& name : given.at("keys").get<Names>())
    table.columns.push_back({.name = name, .role = Column::Role::key});
  for (const std::string& name : given.at("results").get<Names>())
    table.columns.push_back({.name = name, .role = Column::Role::result});
  return table;
} catch (const Json::exception& error) {
  refuse(error.what());
}

void check_row(const Row& row, const Columns& columns) {
  if (row.size() != columns.size()) refuse("a row must have a cell for each key and result");
  for (std::size_t place = 0; place < row.size(); ++place) {
    const bool is_result = columns[place].role == Column::Role::result;
    if (is_result && !row[place].is_number() && !row[place].is_null())
      refuse(quote(columns[place].name) + " must be a number or null");
  }
}

}  // namespace

Status means_command(const Arguments& arguments) {
  const auto [columns, rows] = read_table(std::cin);
  for (const Row& row : rows) check_row(row, columns);
  write_rows(arguments.format, names_in(SeedSummary::columns_for(columns)),
             SeedSummary::of_rows(columns, rows), standard_output);
  return Status::done;
}

}  // namespace mpesim
