#include "sim/config/sweep/study.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/config/sweep/study_reader.h"
#include "sim/config/yaml/typing_slips.h"

namespace mpesim {
std::vector<SharedLeaf> Study::leaves() const {
  std::vector<SharedLeaf> all = values.leaves;
  const auto add = [&](const Assignment& it) {
    all.insert(all.end(), it.leaves.begin(), it.leaves.end());
  };
  for (const Case& it : cases) {
    std::ranges::for_each(it.overrides, add);
    if (it.baseline) std::ranges::for_each(it.baseline->overrides, add);
  }
  for (const Axis& axis : axes) std::ranges::for_each(axis.listed(), add);
  std::ranges::for_each(baseline.overrides, add);
  return all;
}

const Case* Study::case_named(std::string_view name) const {
  const auto found = std::ranges::find(cases, name, &Case::name);
  return found != cases.end() ? &*found : nullptr;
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
  study.origin.routings = options.routings;
  for (const Axis& axis : study.axes) study.origin.swept.push_back(axis.key().name);
  return study;
}

}  // namespace mpesim
