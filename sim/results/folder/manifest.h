#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/experiment/experiment.h"
#include "sim/results/folder/shard.h"

namespace mpesim {

/// All that it takes to run a sweep again: run.json, and copies of the files that it names.
struct Manifest {
  /// `plugin_imports` is a mark of the modules that those files import.
  Manifest(const Experiment& experiment, const Names& plugin_files,
           const std::string& plugin_imports = {}, const std::optional<Shard>& shard = {});

  /// Of the whole of a sweep, from one of its shards, which another release may have run.
  Manifest(const Config& config, const Columns& columns, const Path& shard_folder,
           const Json& shard_run);

  Json run;
  std::map<std::string, SharedSource> inputs;  ///< By their paths from the folder of run.json.

 private:
  void describe(const Config& config, const Columns& columns, const Names& plugin_files);
};

/// It goes up whenever a release corrects a result or adds a column, so that no table mixes rows
/// from before and after.
inline constexpr int results_revision = 2;
int revision_of(const Json& run);

/// As run.json has them.
Json describe_columns(const Columns& columns);

/// A short name, which two runs share only if they give the same rows.
std::string identity_of(const Json& run);

/// The paths of a results folder's copies of its plugins.
Names saved_plugins(const Path& folder, const Json& run);

/// A mark of what this host has changed in the experiment's models. It is empty if nothing is.
std::string local_changes(const Experiment& experiment);

}  // namespace mpesim
