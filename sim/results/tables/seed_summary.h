#pragma once

#include <cstdint>
#include <iostream>
#include <map>
#include <memory>
#include <optional>

#include "sim/common/files.h"
#include "sim/config/sweep/config.h"
#include "sim/results/tables/table.h"

namespace mpesim {

/// Turns the rows of a sweep over `seed` into means with 95% intervals (Student's t), a row for
/// each combination of the other keys. A speed-up is already paired by seed; its mean is geometric.
class SeedSummary final : public RowSink {
 public:
  static bool applies_to(const Config& config);
  static bool repeats_a_seed(const Config& config);

  /// The other keys, `seeds`, and then the `_mean`, `_low` and `_high` of each result.
  static Columns columns_for(const Columns& points);

  /// The summary of rows that come in any order, in the order in which their keys first appear.
  static std::vector<Row> of_rows(const Columns& points, const std::vector<Row>& rows);

  SeedSummary(const Config& config, Columns points, std::unique_ptr<RowSink> next, Files& files);

  void add(const Row& row) override;
  void finish() override { next_->finish(); }

 private:
  /// By Welford's method, which loses nothing to large means.
  struct Moments {
    std::uint64_t count = 0;
    double mean = 0;
    double squares = 0;

    void add(double value);
  };

  /// Of the rows with the same keys: the moments of each column, and last a count of the seeds.
  using Group = std::vector<Moments>;

  explicit SeedSummary(Columns points) : columns_(std::move(points)) {}

  void add_to(Group& group, const Row& row) const;
  Row keys_of(const Row& row) const;
  void load_group(std::uint64_t group);
  void save_group(std::uint64_t group);
  double half_interval(const Moments& values);
  Row summarise(Row keys, const Group& group);

  Columns columns_;
  std::unique_ptr<RowSink> next_;
  std::uint64_t seeds_ = 1;
  std::uint64_t stride_ = 1;  // Rows from one seed to the next.
  std::uint64_t rows_ = 0;
  Group moments_;                                // Of the present row's group.
  std::unique_ptr<std::iostream> other_groups_;  // Millions of groups may be open at once.
  std::map<std::uint64_t, double> t_for_count_;
};

}  // namespace mpesim
