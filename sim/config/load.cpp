#include "sim/config/load.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/config/shipped.h"
#include "sim/config/typing_slips.h"

namespace mpesim {
namespace {

/// A resolved config has defaults and indentation that the user's did not.
constexpr YamlLimits run_limits{64, 16'000'000, 256};

Value read_saved_config(const Path& folder) {
  const Json run = read_run(folder);
  auto source = std::make_shared<Source>(*read_source(folder / "run.json", run_limits.text_mib));
  source->copies = run.value("files", decltype(source->copies){});
  for (Value::Entry& entry : read_yaml(source, run_limits).entries) {
    if (entry.key.text == "config") return std::move(entry.value);
  }
  Place{source}.refuse("config",
                       "it is missing, so the folder is damaged; run the original config again");
}

Value read_config(const ConfigRequest& request) {
  if (!request.config) {
    return {Value::Kind::map,
            {std::make_shared<Source>(Source{Source::Kind::option, "the command line"})}};
  }
  if (*request.config == "-") {
    return read_yaml(std::make_shared<Source>(
        Source{.name = "standard input", .text = read_input("/dev/stdin", max_config_mib)}));
  }
  if (request.shipped_only)
    return read_yaml(shipped_config(*request.config, "it is not shipped").file.source());

  // A folder that happens to have a shipped config's name does not hide it, unless it has results.
  const Path path = *request.config;
  const Path folder = path.filename() == "run.json" ? path.parent_path() : path;
  if (std::filesystem::exists(folder / "run.json")) {
    const Json plugins = read_run(folder).value("plugins", Json::array());
    if (!plugins.empty() && request.plugins.empty()) {
      throw BadInput(
          fmt::format("{} was run with a plugin, and a config alone never runs code; if "
                      "you trust its copy, add --plugin {}",
                      path.string(), (folder / text_of(plugins.front())).string()));
    }
    return read_saved_config(folder);
  }
  const bool is_folder = std::filesystem::is_directory(path);
  const SharedSource source =
      std::filesystem::exists(path) && !is_folder
          ? read_source(path, max_config_mib)
          : shipped_config(path.string(),
                           is_folder
                               ? "the folder has no run.json, and no shipped config has that name"
                               : "there is no such file, folder or shipped config")
                .file.source();
  Value root = read_yaml(source);
  if (root.is_null()) {
    root.place.refuse("",
                      "the file is empty, or holds only comments; `mpesim init ap_vs_apoc` writes "
                      "one to start from");
  }
  return root;
}

/// Reads `KEY=VALUE`.
Value::Entry read_option(std::string_view option, const std::string& text) {
  const std::size_t equals = text.find('=');
  auto source = std::make_shared<Source>(
      Source{Source::Kind::option, fmt::format("{} {}", option, quote(without_cipher_key(text)))});
  if (equals == std::string::npos || equals == 0) {
    Place{source}.refuse("", fmt::format("expected KEY=VALUE, such as {} nodes=8", option));
  }
  refuse_other_encoding({source}, text.substr(0, equals));
  source->text = text.substr(equals + 1);
  const std::string typed = folded(source->text);
  if (option == "--sweep" && !typed.starts_with('[') && !typed.starts_with('{')) {
    source->text = "[" + source->text + "]";
  }
  return {{Value::Kind::scalar, {source}, text.substr(0, equals)}, read_yaml(source)};
}

Case read_case(const Field& field, std::size_t number) {
  Case read{std::to_string(number)};
  std::set<std::string> names;
  for (const auto& [key, value] : field.entries("a map of dotted keys, such as `{nodes: 4}`")) {
    const KeyName name = resolve_key(key);
    if (!names.insert(name.name).second) key.place.refuse(name.name, "given twice; keep one");
    if (name.name == "name") {
      read.name = type::text().read(field.child(value, "name")).value;
    } else {
      read.overrides.push_back(read_override(name, value));
    }
  }
  return read;
}

/// Builds a study from the entries of a config, and then from the options that change it.
class StudyReader {
 public:
  explicit StudyReader(const Value& root) {
    study_.place = {root.place.source};
    std::set<std::string> seen;
    for (const Value::Entry& entry :
         Field{root, ""}.entries("keys and values, such as `nodes: 8`")) {
      const bool is_new = seen.insert(folded(entry.key.text)).second;
      if (!is_new) entry.key.place.refuse(entry.key.text, "given twice; keep one");
      if (!read_variation(entry, false)) study_.values.read(resolve_key(entry.key), entry.value);
    }
    study_.values.check_unique();
  }

  /// Reads the entry if it is, or lies under, `sweep`, `cases` or `baseline`.
  bool read_variation(const Value::Entry& entry, bool replaces) {
    const std::size_t dot = entry.key.text.find('.');
    const std::string section = folded(entry.key.text.substr(0, dot));
    if (section == "cases" && dot == std::string::npos) {
      read_cases({entry.value, section});
      return true;
    }
    if (section != "sweep" && section != "baseline") return false;

    const auto add = section == "sweep" ? &StudyReader::add_axis : &StudyReader::add_baseline;
    if (dot != std::string::npos) {
      (this->*add)(
          {{Value::Kind::scalar, entry.key.place, entry.key.text.substr(dot + 1)}, entry.value},
          replaces);
      return true;
    }
    if (replaces && section == "sweep") study_.axes.clear();
    if (replaces && section == "baseline") study_.baseline.clear();
    for (const Value::Entry& inner : Field{entry.value, section}.entries("a map of dotted keys")) {
      (this->*add)(inner, false);
    }
    return true;
  }

  void add_axis(const Value::Entry& entry, bool replaces) {
    insert(study_.axes, Axis(resolve_key(entry.key), entry.value), entry.key.place, replaces,
           [](const Axis& it) { return it.key().name; });
  }

  /// Gives a key one value at every point.
  void fix(const Assignment& fixed) {
    const auto lies_under = [&](const std::string& name) { return covers(fixed.name, name); };
    study_.values.put(fixed);
    std::erase_if(study_.axes, [&](const Axis& it) {
      return it.key().name != fixed.name && lies_under(it.key().name);
    });
    for (Axis& axis : study_.axes) {
      if (covers(axis.key().name, fixed.name)) axis.fix(fixed);
    }
    for (Case& each : study_.cases) {
      std::erase_if(each.overrides, [&](const Assignment& it) { return lies_under(it.name); });
      for (Assignment& it : each.overrides) {
        if (covers(it.name, fixed.name)) it.put(fixed);
      }
    }
  }

  Study take() {
    for (const Case& each : study_.cases) {
      for (const Assignment& it : each.overrides) {
        if (std::ranges::any_of(study_.axes,
                                [&](const Axis& axis) { return axis.key().name == it.name; })) {
          it.place.refuse(it.name, "it is in both `cases` and `sweep`; keep it in one");
        }
      }
    }
    return std::move(study_);
  }

 private:
  template <class Item, class NameOf>
  static void insert(std::vector<Item>& items, Item item, const Place& place, bool replaces,
                     NameOf name_of) {
    const auto same = std::ranges::find(items, name_of(item), name_of);
    if (same == items.end()) {
      items.push_back(std::move(item));
    } else if (replaces) {
      *same = std::move(item);
    } else {
      place.refuse(name_of(item), "given twice; keep one");
    }
  }

  void add_baseline(const Value::Entry& entry, bool replaces) {
    insert(study_.baseline, read_override(resolve_key(entry.key), entry.value), entry.key.place,
           replaces, [](const Assignment& it) { return it.name; });
  }

  void read_cases(const Field& field) {
    study_.cases.clear();
    if (field.value.is_null()) return;
    std::set<std::string> names;
    for (const Field& item : field.items("a list of maps, each of which starts with `- `")) {
      const Case& added = study_.cases.emplace_back(read_case(item, study_.cases.size() + 1));
      if (!names.insert(added.name).second) {
        item.refuse(fmt::format("two cases are named {}; rename one", quote(added.name)));
      }
    }
  }

  Study study_;
};

}  // namespace

Study load_study(const ConfigRequest& request) {
  StudyReader reader(read_config(request));
  std::vector<Assignment> fixed;
  for (const std::string& text : request.sets) {
    const Value::Entry entry = read_option("--set", text);
    if (!reader.read_variation(entry, true))
      fixed.push_back(read_assignment(resolve_key(entry.key), entry.value));
  }
  for (const std::string& text : request.sweeps)
    reader.add_axis(read_option("--sweep", text), true);
  for (const Assignment& it : fixed) reader.fix(it);

  Study study = reader.take();
  study.plugins = request.plugins;
  return study;
}

Study saved_study(const Path& folder) { return StudyReader(read_saved_config(folder)).take(); }

Assignment load_plot(const Path& folder, const Names& sets) {
  if (read_run(folder).contains("shard")) {
    throw BadInput(fmt::format("{} is one shard of a sweep; join them all with `mpesim merge`",
                               folder.string()));
  }
  Assignment plot{"plot"};
  for (const auto& [key, value] : read_saved_config(folder).entries) {
    if (key.text == plot.name) plot.read(resolve_key(key), value);
  }
  for (const std::string& text : sets) {
    const auto [key, value] = read_option("--set", text);
    const KeyName name = resolve_key(key);
    if (!covers(plot.name, name.name)) {
      key.place.refuse(
          name.name,
          "`mpesim plot` simulates nothing, so it takes only `plot` keys; use `mpesim run`");
    }
    plot.put(read_assignment(name, value));
  }
  return plot;
}

Json read_run(const Path& folder) {
  const Path path = folder / "run.json";
  if (!std::filesystem::exists(path)) {
    throw BadInput(
        fmt::format("{} has no run.json; give a folder written by `mpesim run --out`, and "
                    "if that run was interrupted, finish it with --resume",
                    folder.string()));
  }
  const Place place{read_source(path, run_limits.text_mib)};
  Json run = Json::parse(place.source->text, nullptr, false);
  if (!run.is_object() || !run["format_version"].is_number()) {
    place.refuse("",
                 "it is damaged, or is not mpesim's; run the original config into another folder");
  }
  if (run["format_version"] > format_version) {
    place.refuse("format_version", "a newer mpesim wrote this folder; upgrade to read it");
  }
  return run;
}

}  // namespace mpesim
