#include "sim/results/tables/seed_summary.h"

#include <boost/math/distributions/students_t.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

namespace mpesim {
namespace {

bool is_seed(const Axis& axis) { return axis.key().name == "seed"; }
bool is_ratio(const Column& column) { return column.name == "speedup"; }
bool groups_rows(const Column& column) {
  return column.role == Column::Role::key && column.name != "seed";
}

/// The others follow the results, in a summary as in the points' own rows.
std::ptrdiff_t leading_keys(const Columns& points) {
  const auto is_key = [](const Column& it) { return it.role == Column::Role::key; };
  return std::count_if(points.begin(), std::ranges::find_if_not(points, is_key), groups_rows);
}

}  // namespace

bool SeedSummary::applies_to(const Config& config) {
  return std::ranges::any_of(config.study().axes, is_seed);
}

bool SeedSummary::repeats_a_seed(const Config& config) {
  std::set<Json> seeds;
  const auto is_repeat = [&](const Assignment& it) { return !seeds.insert(it.cell()).second; };
  return std::ranges::any_of(config.study().axes, [&](const Axis& axis) {
    return is_seed(axis) && std::ranges::any_of(axis.listed(), is_repeat);
  });
}

Columns SeedSummary::columns_for(const Columns& points) {
  Columns columns;
  std::ranges::copy_if(points, std::back_inserter(columns), groups_rows);
  const std::ptrdiff_t keys = std::ssize(columns);

  columns.push_back({"seeds", "Seeds", "", Column::Role::outcome, true});
  for (const Column& column : points) {
    if (column.role != Column::Role::result) continue;
    for (const std::string_view suffix : {"_mean", "_low", "_high"}) {
      Column& part = columns.emplace_back(column);
      part.name += suffix;
      part.headline =
          column.headline && column.name != "time_ns" && (suffix == "_mean" || is_ratio(column));
    }
  }
  std::rotate(columns.begin() + leading_keys(points), columns.begin() + keys, columns.end());
  return columns;
}

SeedSummary::SeedSummary(const Config& config, Columns points, std::unique_ptr<RowSink> next,
                         Files& files)
    : columns_(std::move(points)), next_(std::move(next)) {
  const std::vector<Axis>& axes = config.study().axes;
  auto axis = std::ranges::find_if(axes, is_seed);
  seeds_ = axis->size();
  while (++axis != axes.end()) stride_ *= axis->size();

  constexpr std::uint64_t most_groups_in_memory = 4096;
  other_groups_ =
      stride_ <= most_groups_in_memory ? std::make_unique<std::stringstream>() : files.scratch({});
  other_groups_->exceptions(std::ios::failbit | std::ios::badbit);
}

void SeedSummary::Moments::add(double value) {
  const double before = value - mean;
  mean += before / static_cast<double>(++count);
  squares += before * (value - mean);
}

double SeedSummary::half_interval(const Moments& values) {
  const auto freedom = static_cast<double>(values.count - 1);
  const auto [t, is_new] = t_for_count_.try_emplace(values.count);
  if (is_new) t->second = boost::math::quantile(boost::math::students_t(freedom), 0.975);
  return t->second * std::sqrt(values.squares / freedom / static_cast<double>(values.count));
}

void SeedSummary::load_group(std::uint64_t group) {
  const auto size = static_cast<std::streamsize>(std::span(moments_).size_bytes());
  other_groups_->seekg(size * group).read(reinterpret_cast<char*>(moments_.data()), size);
}

void SeedSummary::save_group(std::uint64_t group) {
  const auto size = static_cast<std::streamsize>(std::span(moments_).size_bytes());
  other_groups_->seekp(size * group).write(reinterpret_cast<const char*>(moments_.data()), size);
}

void SeedSummary::add(const Row& row) {
  const std::uint64_t seed = rows_ / stride_ % seeds_;
  const std::uint64_t group = rows_++ % stride_;
  if (seed == 0) {
    moments_.clear();
  } else if (stride_ > 1) {
    load_group(group);
  }
  add_to(moments_, row);
  if (seed + 1 == seeds_) {
    next_->add(summarise(keys_of(row), moments_));
  } else if (stride_ > 1) {
    save_group(group);
  }
}

std::vector<Row> SeedSummary::of_rows(const Columns& points, const std::vector<Row>& rows) {
  SeedSummary summary(points);
  std::map<Row, std::size_t> places;
  std::vector<Group> groups;
  for (const Row& row : rows) {
    const auto [place, is_new] = places.try_emplace(summary.keys_of(row), groups.size());
    summary.add_to(is_new ? groups.emplace_back() : groups[place->second], row);
  }
  std::vector<Row> means(groups.size());
  for (const auto& [keys, place] : places) means[place] = summary.summarise(keys, groups[place]);
  return means;
}

// A failed point has no results, and does not count as a seed.
void SeedSummary::add_to(Group& group, const Row& row) const {
  group.resize(row.size() + 1);
  bool has_results = false;
  for (std::size_t place = 0; place < row.size(); ++place) {
    if (columns_[place].role != Column::Role::result || !row[place].is_number()) continue;
    has_results = true;
    const auto value = row[place].get<double>();
    if (!is_ratio(columns_[place])) {
      group[place].add(value);
    } else if (value > 0) {
      group[place].add(std::log(value));
    }
  }
  if (has_results) ++group.back().count;
}

Row SeedSummary::keys_of(const Row& row) const {
  Row keys;
  for (std::size_t place = 0; place < row.size(); ++place) {
    if (groups_rows(columns_[place])) keys.push_back(row[place]);
  }
  return keys;
}

Row SeedSummary::summarise(Row keys, const Group& group) {
  Row row = std::move(keys);
  const std::ptrdiff_t key_count = std::ssize(row);

  row.emplace_back(group.back().count);
  for (std::size_t place = 0; place < columns_.size(); ++place) {
    const Column& column = columns_[place];
    if (column.role != Column::Role::result) continue;
    const Moments& values = group[place];
    const double half = values.count > 1 ? half_interval(values) : 0;
    for (const int side : {0, -1, 1}) {
      const double value = values.mean + side * half;
      const bool known = values.count > (side == 0 ? 0 : 1);
      row.push_back(known ? Json(to_ten_digits(is_ratio(column) ? std::exp(value) : value))
                          : Json());
    }
  }
  std::rotate(row.begin() + leading_keys(columns_), row.begin() + key_count, row.end());
  return row;
}

}  // namespace mpesim
