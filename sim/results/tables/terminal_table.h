#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "sim/common/files.h"
#include "sim/results/tables/table.h"

namespace mpesim {

/// Which rows stand for a long table.
struct Ranking {
  std::string_view column = "speedup";  ///< More is better. Without it, fewer cycles are.
  std::string_view merit = "best speed-up";
  /// A key, to show the best of each curve along it, and not the best for each node count.
  std::string_view curves_along;
};

/// Results for a person: every row if there are few, and else the best ones.
class TerminalTable final : public RowSink {
 public:
  static constexpr std::size_t most_rows = 40;

  /// `rows` says what a row is, such as "point".
  TerminalTable(Columns columns, std::string rows, const Ranking& ranking, Sink sink);

  void add(const Row& row) override;
  void finish() override;

 private:
  static constexpr std::size_t most_groups = 10'000;  // So that memory stays flat.

  void drop_groups();
  bool beats(const Row& row, const Row& best) const;
  std::string table_of(const std::vector<Row>& rows, bool brief) const;

  Columns columns_;
  std::string noun_;
  Sink sink_;
  std::vector<std::size_t> groups_;  // The columns for each of whose values the best is shown.
  std::size_t score_ = 0;
  std::string_view merit_ = "fewest cycles";
  std::string group_noun_ = "node count";
  bool more_is_better_ = false;
  std::uint64_t count_ = 0;
  std::vector<Row> first_;
  std::map<Row, Row> best_;
};

}  // namespace mpesim
