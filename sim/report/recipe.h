#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/config/config.h"
#include "sim/report/shard.h"
#include "sim/report/table.h"

namespace mpesim {

/// All that it takes to run a sweep again: run.json, and copies of the files that it names.
struct Recipe {
  Recipe(const Config& config, const Columns& columns, const Names& plugin_files,
         const std::optional<Shard>& shard = {});

  /// Of the whole of a sweep, from one of its shards, which another release may have run.
  Recipe(const Config& config, const Columns& columns, const Path& shard_folder,
         const Json& shard_run);

  Json run;
  std::map<std::string, SharedSource> inputs;  ///< By their paths from the folder of run.json.

 private:
  void describe(const Config& config, const Columns& columns, const Names& plugin_files);
};

/// A short name, which two runs share only if they give the same rows.
std::string identity_of(const Json& run);

/// The paths of a results folder's copies of its plugins.
Names saved_plugins(const Path& folder, const Json& run);

}  // namespace mpesim
