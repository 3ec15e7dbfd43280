#include "sim/config/sweep/study.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/config/yaml/typing_slips.h"

namespace mpesim {
namespace {

Case read_case(const KeyTable& keys, const Field& field, std::size_t number) {
  Case read{std::to_string(number)};
  std::set<std::string> names;
  for (const auto& [key, value] : field.entries("a map of dotted keys, such as `{nodes: 4}`")) {
    const KeyName name = keys.resolve(key);
    if (!names.insert(name.name).second) key.place.refuse(name.name, "given twice; keep one");
    if (name.name == "name") {
      read.name = type::text().read(field.child(value, "name")).value;
    } else {
      read.overrides.push_back(read_override(keys, name, value));
    }
  }
  return read;
}

/// Builds a study from the entries of a config, and then from the options that change it.
class StudyReader {
 public:
  StudyReader(const KeyTable& keys, const Value& root) : keys_(keys) {
    std::set<std::string> seen;
    for (const Value::Entry& entry :
         Field{root, ""}.entries("keys and values, such as `nodes: 8`")) {
      const bool is_new = seen.insert(folded(entry.key.text)).second;
      if (!is_new) entry.key.place.refuse(entry.key.text, "given twice; keep one");
      if (!read_variation(entry, false))
        study_.values.read(keys_, keys_.resolve(entry.key), entry.value);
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
    insert(study_.axes, Axis(keys_, keys_.resolve(entry.key), entry.value), entry.key.place,
           replaces, [](const Axis& it) { return it.key().name; });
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
    insert(study_.baseline, read_override(keys_, keys_.resolve(entry.key), entry.value),
           entry.key.place, replaces, [](const Assignment& it) { return it.name; });
  }

  void read_cases(const Field& field) {
    study_.cases.clear();
    if (field.value.is_null()) return;
    std::set<std::string> names;
    for (const Field& item : field.items("a list of maps, each of which starts with `- `")) {
      const Case& added =
          study_.cases.emplace_back(read_case(keys_, item, study_.cases.size() + 1));
      if (!names.insert(added.name).second) {
        item.refuse(fmt::format("two cases are named {}; rename one", quote(added.name)));
      }
    }
  }

  const KeyTable& keys_;
  Study study_;
};

}  // namespace

std::vector<SharedLeaf> Study::leaves() const {
  std::vector<SharedLeaf> all = values.leaves;
  const auto add = [&](const Assignment& it) {
    all.insert(all.end(), it.leaves.begin(), it.leaves.end());
  };
  for (const Case& it : cases) std::ranges::for_each(it.overrides, add);
  for (const Axis& axis : axes) std::ranges::for_each(axis.listed(), add);
  std::ranges::for_each(baseline, add);
  return all;
}

Value read_config(const SharedSource& source) {
  Value root = read_yaml(source);
  if (!root.is_null()) return root;
  root.place.refuse("",
                    "the file is empty, or holds only comments; `mpesim init ap_vs_apoc` writes "
                    "one to start from");
}

Value empty_config() {
  return {Value::Kind::map,
          {std::make_shared<Source>(Source{Source::Kind::option, "the command line"})}};
}

Value::Entry read_option(std::string_view option, const std::string& text, Files* files) {
  const std::size_t equals = text.find('=');
  auto source = std::make_shared<Source>(
      Source{Source::Kind::option, fmt::format("{} {}", option, quote(without_secret(text)))});
  if (equals == std::string::npos || equals == 0) {
    Place{source}.refuse("", fmt::format("expected KEY=VALUE, such as {} nodes=8", option));
  }
  source->files = files;
  refuse_other_encoding({source}, text.substr(0, equals));
  source->text = text.substr(equals + 1);
  const std::string typed = folded(source->text);
  if (option == "--sweep" && !typed.starts_with('[') && !typed.starts_with('{')) {
    source->text = "[" + source->text + "]";
  }
  return {{Value::Kind::scalar, {source}, text.substr(0, equals)}, read_yaml(source)};
}

Study read_study(const KeyTable& keys, const Value& config, const ConfigOptions& options) {
  StudyReader reader(keys, config);
  std::vector<Assignment> fixed;
  for (const std::string& text : options.sets) {
    const Value::Entry entry = read_option("--set", text, options.files);
    if (!reader.read_variation(entry, true))
      fixed.push_back(read_assignment(keys, keys.resolve(entry.key), entry.value));
  }
  for (const std::string& text : options.sweeps)
    reader.add_axis(read_option("--sweep", text, options.files), true);
  for (const Assignment& it : fixed) reader.fix(it);

  Study study = reader.take();
  study.origin.keys = &keys;
  study.origin.config.source = config.place.source;
  study.origin.plugins = options.plugins;
  return study;
}

}  // namespace mpesim
