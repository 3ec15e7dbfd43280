#pragma once

#include <fstream>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "sim/results/tables/finished_point.h"
#include "sim/system/files.h"

namespace mpesim {

/// How far a sweep may run ahead of its oldest unfinished point. It bounds memory.
inline constexpr std::uint64_t sweep_window = 4096;

/// The finished points of an unfinished sweep, in the order in which they finished, for `--resume`.
class Journal {
 public:
  /// Each sweep has a journal of its own, so that a run of another loses nothing.
  static Path path_in(const Path& folder, const std::string& identity);
  static bool any_in(const Path& folder);

  /// It adds to what the file holds, but recalls that only if it `resumes`.
  Journal(Path path, bool resumes);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  /// The point, if an earlier run finished it. Ask in rising order.
  std::optional<FinishedPoint> recall(std::uint64_t index);

  void keep(std::span<const FinishedPoint> points);
  void discard() { worth_keeping_ = false; }
  bool worth_keeping() const { return worth_keeping_; }

 private:
  void append(std::string_view text);

  Path path_;
  File file_;
  std::ifstream earlier_;
  std::map<std::uint64_t, FinishedPoint> read_ahead_;
  bool worth_keeping_ = false;
};

}  // namespace mpesim
