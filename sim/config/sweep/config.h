#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/config/sweep/study.h"

namespace mpesim {

/// The overrides that make one point, outermost first.
using Overrides = std::vector<Assignment>;

/// A point of a sweep, or that point's baseline.
struct RunId {
  std::uint64_t point = 0;
  bool is_baseline = false;
};

/// The same for two runs of a config that are alike, as a point and a baseline often are.
std::string signature_of(const Overrides& overrides);

/// A study whose every point can be run.
class Config {
 public:
  /// A config that has run before need not have its points checked again.
  enum class Check : std::uint8_t { every_point, nothing };

  /// Throws BadInput.
  explicit Config(Study study, Check check = Check::every_point);
  Config(const Config&) = delete;
  Config& operator=(const Config&) = delete;

  const Study& study() const { return study_; }
  const KeyTable& keys() const { return *study_.origin.keys; }
  /// The name of its section.
  std::string_view workload() const { return study_.origin.workload; }
  std::uint64_t points() const { return points_; }
  int most_nodes() const { return most_nodes_; }
  /// Whether any point has one.
  bool has_baseline() const { return has_baseline_; }
  bool has_baseline(std::uint64_t index) const { return !baseline_of(index).empty(); }
  /// Of settings that have no effect.
  const Names& warnings() const { return study_.warnings; }

  /// Whether any point sets this key, or one under it.
  bool mentions(std::string_view key) const;

  /// Whether the user gave the key this value, for any point.
  bool gives(std::string_view key, const Json& value) const;

  /// Every leaf that the user gave, for any point.
  const std::vector<SharedLeaf>& leaves() const { return leaves_; }
  std::vector<SharedLeaf> leaves_that_are(Shape::Role role) const;

  /// Points count from 0. Cases change slowest, and the last key of the sweep fastest.
  Overrides overrides_of(RunId id) const;
  Point point(const Overrides& overrides) const;
  Point point(std::uint64_t index) const { return point(overrides_of({index})); }

  /// The point's case, if there are cases, and its value on each axis.
  std::vector<Json> cells_of(std::uint64_t index) const;

  /// Such as "point 3 (nodes=4, broadcast.size=8)".
  std::string describe(std::uint64_t index) const;

  /// Every key in its one spelling, defaults included. It reads back as the same config.
  Json resolved() const;

  /// Throws BadInput if two different files were typed alike.
  std::vector<Attachment> attachments() const;

  /// The full paths of the files of this role, of which results keep no copy.
  Names paths_of(Shape::Role role) const;

 private:
  std::string_view find_workload() const;
  void count_points();
  void prepare_points();
  void check_output() const;
  void check_points();
  Assignment value_on(const Axis& axis, std::uint64_t index) const;
  const Case* case_of(std::uint64_t index) const;
  const Baseline& baseline_of(std::uint64_t index) const;

  Study study_;
  std::vector<SharedLeaf> leaves_;
  Point defaults_;
  std::vector<const Axis*> outermost_first_;
  std::vector<const Section*> completing_;  // Those that some point needs.
  std::uint64_t points_ = 1;
  int most_nodes_ = 0;
  bool has_baseline_ = false;
};

}  // namespace mpesim
