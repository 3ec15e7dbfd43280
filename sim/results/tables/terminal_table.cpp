#include "sim/results/tables/terminal_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/results/tables/writers.h"

namespace mpesim {

TerminalTable::TerminalTable(Columns columns, std::string rows, const Ranking& ranking, Sink sink)
    : columns_(std::move(columns)), noun_(std::move(rows)), sink_(std::move(sink)) {
  const auto score_by = [&](const std::string& name) {
    const auto place = find_column(columns_, noun_ == "mean" ? name + "_mean" : name);
    score_ = place.value_or(score_);
    return place.has_value();
  };
  const bool has_curves = !ranking.curves_along.empty();
  more_is_better_ = score_by(std::string(ranking.column));
  if (more_is_better_) {
    merit_ = ranking.merit;
  } else {
    score_by("cycles");
  }
  if (has_curves) group_noun_ = "curve";
  for (std::size_t place = 0; place < columns_.size(); ++place) {
    const std::string& name = columns_[place].name;
    const bool names_curve =
        columns_[place].role == Column::Role::key && name != ranking.curves_along;
    if (has_curves ? names_curve : name == "nodes") groups_.push_back(place);
  }
  if (groups_.empty() && columns_[1].role == Column::Role::key) {
    groups_ = {0};
    group_noun_ = columns_[0].name;
  }
}

bool TerminalTable::beats(const Row& row, const Row& best) const {
  if (row[score_].is_null() || best[score_].is_null())
    return best[score_].is_null() && !row[score_].is_null();
  return more_is_better_ ? row[score_] > best[score_] : row[score_] < best[score_];
}

void TerminalTable::drop_groups() {
  Row best = best_.begin()->second;
  for (const auto& [group, row] : best_) {
    if (beats(row, best)) best = row;
  }
  groups_.clear();
  best_ = {{Row{}, best}};
}

void TerminalTable::add(const Row& row) {
  if (++count_ <= most_rows) first_.push_back(row);
  if (best_.size() > most_groups) drop_groups();
  Row group;
  for (const std::size_t place : groups_) group.push_back(row[place]);
  Row& best = best_.try_emplace(std::move(group), row).first->second;
  if (beats(row, best)) best = row;
}

std::string TerminalTable::table_of(const std::vector<Row>& rows, bool brief) const {
  Names header;
  std::vector<Row> shown(rows.size());
  std::vector<std::size_t> places(columns_.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](std::size_t it) { return columns_[it].role; });
  for (const std::size_t place : places) {
    const Column& column = columns_[place];
    if (!column.headline) continue;
    header.push_back(column.name);
    for (std::size_t at = 0; at < rows.size(); ++at) {
      Json& cell = shown[at].emplace_back(rows[at][place]);
      if (!cell.is_number_float()) continue;
      // A key is shown as it was given, and a headline as the papers give theirs.
      if (column.role == Column::Role::key) cell = dump(cell);
      if (brief && column.name.starts_with("speedup"))
        cell = fmt::format("{:.3f}", cell.get<double>());
    }
  }
  return text_table(header, shown);
}

void TerminalTable::finish() {
  if (count_ <= most_rows) {
    sink_(table_of(first_, false));
    return;
  }
  std::vector<Row> rows;
  const std::size_t stride = (best_.size() + most_rows - 1) / most_rows;
  std::size_t place = 0;
  for (const auto& [group, row] : best_) {
    if (place++ % stride == 0) rows.push_back(row);
  }
  const std::string each = groups_.empty() ? ""
                           : stride == 1   ? fmt::format(" for each {}", group_noun_)
                                           : fmt::format(" for one {} in {}", group_noun_, stride);
  sink_(fmt::format("The {}{}, of {}:\n\n{}\nFor every point, add --format csv or --out DIR.\n",
                    merit_, each, counted(count_, noun_), table_of(rows, true)));
}

}  // namespace mpesim
