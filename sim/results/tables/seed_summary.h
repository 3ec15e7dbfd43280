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

  void load_group(std::uint64_t group);
  void save_group(std::uint64_t group);
  double half_interval(const Moments& values);
  Row summarise(const Row& last);

  Columns columns_;
  std::unique_ptr<RowSink> next_;
  std::uint64_t seeds_ = 1;
  std::uint64_t stride_ = 1;  // Rows from one seed to the next.
  std::uint64_t rows_ = 0;
  std::vector<Moments> moments_;                 // For each column, of the present row's group.
  std::unique_ptr<std::iostream> other_groups_;  // Millions of groups may be open at once.
  std::map<std::uint64_t, double> t_for_count_;
};

}  // namespace mpesim
