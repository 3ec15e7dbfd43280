#include "sim/results/folder/resuming.h"

#include <fmt/core.h>

#include "sim/results/folder/journal.h"
#include "sim/results/folder/saved_run.h"
#include "sim/system/console.h"

namespace mpesim {

namespace {

/// A later release may spell out more defaults, so the saved config is resolved anew.
bool is_same_sweep(const KeyTable& keys, const Path& folder, const Json& run, const Json& earlier) {
  Json saved = Config(read_study(keys, saved_config(folder)), Config::Check::nothing).resolved();
  Json asked = run["config"];
  for (Json* config : {&saved, &asked}) {
    config->erase("plot");
    if (earlier["format_version"] == 1)
      config->erase("engine");  // Its config file has no such key.
  }
  return saved == asked && earlier.value("shard", Json()) == run.value("shard", Json());
}

}  // namespace

bool prepare_to_resume(const KeyTable& keys, const Path& folder, const Json& run,
                       const Json& earlier_run) {
  const Path journal = Journal::path_in(folder, identity_of(run));
  if (std::filesystem::exists(journal)) return true;
  if (earlier_run.is_null() && !Journal::any_in(folder)) return false;

  if (!earlier_run.is_null() && revision_of(earlier_run) < revision_of(run) &&
      is_same_sweep(keys, folder, run, earlier_run)) {
    warn(
        fmt::format("--resume: {} is from a release whose results have since been corrected, so "
                    "every point runs again",
                    folder.string()));
    return false;
  }
  if (earlier_run.is_null() || identity_of(earlier_run) != identity_of(run)) {
    throw BadInput(fmt::format(
        "--resume: {} is from a different config, input file, shard or version of mpesim; give "
        "those of that run, or another folder, or leave out --resume to start again",
        folder.string()));
  }
  // A finished run's points become the journal.
  return std::filesystem::exists(folder / points_file) &&
         std::filesystem::copy_file(folder / points_file, journal);
}

}  // namespace mpesim
