#include "sim/results/folder/saved_run.h"

#include <fmt/core.h>

#include <array>
#include <fstream>

#include "sim/system/disk.h"

namespace mpesim {
namespace {

/// A resolved config has defaults and indentation that the user's did not.
constexpr YamlLimits run_limits{64, 16'000'000, 256};

/// Version 1 had only the paper's engine, and no key for it.
Value migrated(Value config, const Json& run) {
  if (run["format_version"] > 1) return config;
  const auto word = [&](const char* text) {
    return Value{Value::Kind::scalar, config.place, text};
  };
  config.entries.push_back({word("engine.sends"), word("in_order")});
  return config;
}

}  // namespace

bool has_run(const Path& folder) {
  std::array<char, 64> start{};
  std::ifstream(folder / "run.json").read(start.data(), start.size() - 1);
  return std::string_view(start.data()).find("\"format_version\"") != std::string_view::npos;
}

Json read_run(const Path& folder) {
  const Path path = folder / "run.json";
  if (!std::filesystem::exists(path)) {
    throw BadInput(
        fmt::format("{} has no run.json; give a folder written by `mpesim run --out`, and "
                    "if that run was interrupted, finish it with --resume",
                    folder.string()));
  }
  const Place place{read_source(disk(), path, run_limits.text_mib)};
  Json run = Json::parse(place.source->text, nullptr, false);
  if (!run.is_object() || !run["format_version"].is_number()) {
    place.refuse("", has_run(folder)
                         ? "it is damaged; run the original config into another folder"
                         : "it is not from mpesim; give a folder written by `mpesim run --out`");
  }
  if (run["format_version"] > format_version) {
    place.refuse("format_version", "a newer mpesim wrote this folder; upgrade to read it");
  }
  return run;
}

Value saved_config(const Path& folder) {
  const Json run = read_run(folder);
  auto source =
      std::make_shared<Source>(*read_source(disk(), folder / "run.json", run_limits.text_mib));
  source->copies = run.value("files", decltype(source->copies){});
  for (Value::Entry& entry : read_yaml(source, run_limits).entries) {
    if (entry.key.text == "config") return migrated(std::move(entry.value), run);
  }
  Place{source}.refuse("config",
                       "it is missing, so the folder is damaged; run the original config again");
}

Columns saved_columns(const Path& folder) {
  Columns columns;
  for (const Json& it : read_run(folder).value("columns", Json::array())) {
    const std::string role = it.value("role", "");
    columns.push_back({.name = it.value("name", ""),
                       .role = role == "key"      ? Column::Role::key
                               : role == "result" ? Column::Role::result
                                                  : Column::Role::outcome});
  }
  return columns;
}

Assignment saved_plot(const KeyTable& keys, const Path& folder, const Names& sets) {
  if (read_run(folder).contains("shard")) {
    throw BadInput(fmt::format("{} is one shard of a sweep; join them all with `mpesim merge`",
                               folder.string()));
  }
  Assignment plot{"plot"};
  for (const auto& [key, value] : saved_config(folder).entries) {
    if (key.text == plot.name) plot.read(keys, keys.resolve(key), value);
  }
  for (const std::string& text : sets) {
    const auto [key, value] = read_option("--set", text, &disk());
    const KeyName name = keys.resolve(key);
    if (!covers(plot.name, name.name)) {
      key.place.refuse(
          name.name,
          "`mpesim plot` simulates nothing, so it takes only `plot` keys; use `mpesim run`");
    }
    plot.put(read_assignment(keys, name, value));
  }
  return plot;
}

}  // namespace mpesim
