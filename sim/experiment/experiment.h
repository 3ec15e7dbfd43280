#pragma once

#include <cstdint>
#include <vector>

#include "sim/experiment/catalogue.h"

namespace mpesim {

/// What a point's runs gave.
struct PointResults {
  std::uint64_t index = 0;
  const Result& own;
  const Result* baseline = nullptr;  ///< If the point has one.

  bool any_failed() const {
    return failed(own.outcome) || (baseline != nullptr && failed(baseline->outcome));
  }
};

/// A config, with the workloads that run its points and the table that they fill.
class Experiment : public Config {
 public:
  /// `study` must have been read with the catalogue's keys. Throws BadInput.
  Experiment(const Catalogue& catalogue, Study study, Check check = Check::every_point);

  const Catalogue& catalogue() const { return catalogue_; }
  const WorkloadKind& workload_kind() const { return workload_kind_; }
  /// The workload, and those that some point has in its background.
  const std::vector<const WorkloadKind*>& workload_kinds() const { return workload_kinds_; }
  /// Those that the config asks for by name.
  std::vector<const BackendKind*> named_backends() const;

  /// The case and the swept keys, the outcome and the time, and then the figures.
  const Columns& columns() const { return columns_; }
  /// What must be said beside the results. Each is a paragraph.
  Names caveats() const;

  /// Throws BadInput if its points need something of the client that `settings` lacks.
  void check_runnable(const RunSettings& settings) const;

  /// `backend` must be able to run `point`, which is that of `id`.
  Result simulate(RunId id, const Point& point, Backend& backend,
                  const RunSettings& settings) const;
  FinishedPoint finish(const PointResults& results) const;

 private:
  void add_key_columns();
  void add_result_columns();
  Result simulate(const Point& point, Backend& backend, const RunSettings& settings,
                  Recorder* recorder) const;
  Row row_of(const PointResults& results) const;
  std::string failure_of(const PointResults& results) const;

  const Catalogue& catalogue_;
  const WorkloadKind& workload_kind_;
  std::vector<const WorkloadKind*> workload_kinds_;
  Columns columns_;
  std::size_t first_figure_ = 0;
  std::optional<std::size_t> nodes_of_case_;  // The place of that column, if there is one.
};

}  // namespace mpesim
