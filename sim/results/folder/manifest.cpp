#include "sim/results/folder/manifest.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <array>

#include "sim/results/folder/saved_run.h"
#include "sim/system/disk.h"
#include "sim/system/sha256.h"

namespace mpesim {
namespace {

std::string fingerprint_of(const Manifest& manifest, const Experiment& experiment) {
  Json settings = manifest.run["config"];
  settings.erase("plot");
  std::string all = MPESIM_VERSION + dump(settings);
  for (const auto& [name, source] : manifest.inputs) all += sha256(source->text);
  for (const std::string& path : experiment.paths_of(Shape::Role::input_file)) {
    // Only its size decides any time, and it may lie elsewhere for each shard.
    boost::replace_all(all, dump(path), fmt::format("{} bytes", std::filesystem::file_size(path)));
  }
  if (const auto unsaved = experiment.workload_kind().unsaved_settings) all += unsaved(experiment);
  return sha256(all) + local_changes(experiment);
}

}  // namespace

Manifest::Manifest(const Experiment& experiment, const Names& plugin_files,
                   const std::string& plugin_imports, const std::optional<Shard>& shard) {
  describe(experiment, experiment.columns(), plugin_files);
  run["fingerprint"] = fingerprint_of(*this, experiment) + plugin_imports;

  run["timed"] = experiment.workload_kind().uses_cores;
  for (const std::string& caveat : experiment.caveats()) run["caveats"].push_back(caveat);
  if (shard) run["shard"] = {shard->number, shard->count};
}

Manifest::Manifest(const Config& config, const Columns& columns, const Path& shard_folder,
                   const Json& shard_run) {
  describe(config, columns, saved_plugins(shard_folder, shard_run));
  run["results_revision"] = revision_of(shard_run);
  for (const char* key : {"mpesim_version", "fingerprint", "timed", "caveats"}) {
    if (shard_run.contains(key)) run[key] = shard_run[key];
  }
}

void Manifest::describe(const Config& config, const Columns& columns, const Names& plugin_files) {
  run = {{"format_version", format_version},     {"mpesim_version", MPESIM_VERSION},
         {"results_revision", results_revision}, {"points", config.points()},
         {"workload", config.workload()},        {"config", config.resolved()},
         {"columns", describe_columns(columns)}};
  const auto keep = [&](const SharedSource& source) {
    std::string name = "inputs/" + Path(source->name).filename().string();
    while (!inputs.emplace(name, source).second) name.insert(name.find('/') + 1, 1, '_');
    return name;
  };
  for (const Attachment& file : config.attachments()) run["files"][file.path] = keep(file.source);
  for (const std::string& file : plugin_files)
    run["plugins"].push_back(keep(read_source(disk(), file, max_config_mib)));
}

int revision_of(const Json& run) { return run.value("results_revision", 1); }

Json describe_columns(const Columns& columns) {
  constexpr std::array roles{"key", "outcome", "result"};
  Json list = Json::array();
  for (const Column& it : columns) {
    list.push_back({{"name", it.name},
                    {"role", roles.at(static_cast<std::size_t>(it.role))},
                    {"label", it.label},
                    {"unit", it.unit}});
  }
  return list;
}

std::string identity_of(const Json& run) {
  constexpr std::size_t digits = 16;

  return sha256(dump(run.value("fingerprint", Json())) + dump(run.value("shard", Json())) +
                std::to_string(revision_of(run)))
      .substr(0, digits);
}

Names saved_plugins(const Path& folder, const Json& run) {
  Names paths;
  for (const Json& name : run.value("plugins", Json::array()))
    paths.push_back(folder / text_of(name));
  return paths;
}

std::string local_changes(const Experiment& experiment) {
  std::string marks;
  for (const BackendKind* backend : experiment.named_backends()) {
    if (backend->local_changes != nullptr) marks += backend->local_changes();
  }
  return marks;
}

}  // namespace mpesim
