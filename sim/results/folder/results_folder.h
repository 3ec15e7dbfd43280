#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/results/folder/folder_lock.h"
#include "sim/results/folder/manifest.h"
#include "sim/results/tables/finished_point.h"

namespace mpesim {

/// Writes results.csv, the other tables, run.json and copies of the config's files. None appears
/// until all are whole, so a run that stops short leaves an earlier one as it was.
class ResultsFolder {
 public:
  /// Throws BadInput if `folder` is in use, or holds files of these names that are not mpesim's.
  ResultsFolder(Path folder, const Experiment& experiment, const Columns& columns,
                Manifest manifest);

  /// The run.json that was there before, or null.
  const Json& earlier_run() const { return earlier_run_; }

  void add(const FinishedPoint& point);
  void publish();

 private:
  void create_detail_tables(const Experiment& experiment);
  void spare_outputs(const Experiment& experiment) const;
  bool is_ours(const std::string& name) const;
  std::FILE* create(const std::string& name);

  const Config& config_;
  Path folder_;
  FolderLock lock_;
  Json earlier_run_;
  Json unpublished_run_;
  Manifest manifest_;
  Names optional_files_{"summary.csv"};  // An earlier run's are removed if this one has none.
  std::vector<DetailTable> detail_tables_;
  std::map<std::string, PendingFile> files_;
  std::vector<std::unique_ptr<RowSink>> tables_;
  std::FILE* points_ = nullptr;
};

}  // namespace mpesim
