#include "sim/config/sweep/config.h"

#include <fmt/format.h>

#include <algorithm>

namespace mpesim {
namespace {

Json written_overrides(const std::vector<Assignment>& overrides, Json map = Json::object()) {
  for (const Assignment& it : overrides) map[it.name] = it.written();
  return map;
}

/// So that `busy.1` changes what `busy` gave, in whichever order they were typed.
void insert_outermost_first(Overrides& overrides, const Assignment& added) {
  overrides.insert(std::ranges::upper_bound(overrides, added.name, {}, &Assignment::name), added);
}

}  // namespace

std::string signature_of(const Overrides& overrides) {
  std::string signature;
  for (const Assignment& it : overrides)
    signature.append(it.name).append("=").append(text_of(it.cell())).push_back('\0');
  return signature;
}

Config::Config(Study study, Check check) : study_(std::move(study)), leaves_(study_.leaves()) {
  prepare_points();
  count_points();
  if (check == Check::nothing) {
    most_nodes_ = max_nodes;
    return;
  }
  check_output();
  check_points();
}

/// Does once what is the same for every point.
void Config::prepare_points() {
  study_.origin.workload = find_workload();
  defaults_.origin = &study_.origin;
  std::ranges::sort(study_.baseline, {}, &Assignment::name);
  for (const Axis& axis : study_.axes) outermost_first_.push_back(&axis);
  std::ranges::sort(outermost_first_, {}, [](const Axis* it) { return it->key().name; });

  for (const Section& section : keys().sections()) {
    if (section.role != Section::Role::always && !mentions(section.name)) continue;
    if (section.complete) completing_.push_back(&section);
    for (const Key& key : section.keys) {
      const Leaf* const usual = keys().default_of(key);
      if (usual != nullptr && usual->apply) usual->apply(defaults_);
    }
  }
}

bool Config::mentions(std::string_view key) const {
  return std::ranges::any_of(leaves_,
                             [&](const SharedLeaf& it) { return covers(key, it->key.name); });
}

bool Config::gives(std::string_view key, const Json& value) const {
  return std::ranges::any_of(leaves_, [&](const SharedLeaf& it) {
    return it->key.name == key && it->spelling.cell == value;
  });
}

std::vector<SharedLeaf> Config::leaves_that_are(Shape::Role role) const {
  std::vector<SharedLeaf> found;
  std::ranges::copy_if(leaves_, std::back_inserter(found),
                       [&](const SharedLeaf& it) { return it->key.key->shape.role == role; });
  return found;
}

std::string_view Config::find_workload() const {
  Names all;
  std::string_view found;
  for (const Section::Role role : {Section::Role::workload, Section::Role::background}) {
    for (const Section& section : keys().sections()) {
      if (section.role != role) continue;
      all.push_back(section.name);
      const auto leaf = std::ranges::find_if(
          leaves_, [&](const SharedLeaf& it) { return covers(section.name, it->key.name); });
      if (leaf == leaves_.end()) continue;
      if (found.empty()) found = section.name;
      if (found == section.name || role == Section::Role::background) continue;
      (*leaf)->place.refuse(
          section.name,
          fmt::format("a config has one workload, and this one also has `{}`; remove one", found));
    }
  }
  if (!found.empty()) return found;
  study_.origin.config.refuse("", fmt::format("there is no workload; add a section {}, such as "
                                              "`broadcast: {{size: 64}}`",
                                              either(all)));
}

void Config::count_points() {
  points_ = std::max<std::size_t>(1, study_.cases.size());
  for (const Axis& axis : study_.axes) {
    if ((points_ *= axis.size()) <= max_points) continue;
    axis.place().refuse("sweep",
                        fmt::format("it is over the limit of {} points; sweep fewer values",
                                    with_commas(max_points)));
  }
}

void Config::check_output() const {
  if (points_ == 1 && !has_baseline()) return;
  for (const SharedLeaf& leaf : leaves_that_are(Shape::Role::output_file)) {
    leaf->place.refuse(
        leaf->key.name,
        "every point of a sweep, and its baseline, would write it; remove it, or run one point");
  }
}

void Config::check_points() {
  Overrides last_baseline;
  for (std::uint64_t index = 0; index < points_; ++index) {
    std::string_view which = "at";
    try {
      Overrides overrides = overrides_of(index);
      most_nodes_ = std::max(most_nodes_, point(overrides).machine.nodes);
      if (!has_baseline()) continue;
      which = "in the baseline of";
      Overrides baseline = with_baseline(std::move(overrides));
      if (std::ranges::equal(baseline, last_baseline, {}, &Assignment::leaves, &Assignment::leaves))
        continue;
      most_nodes_ = std::max(most_nodes_, point(baseline).machine.nodes);
      last_baseline = std::move(baseline);
    } catch (const BadInput& error) {
      if (points_ == 1 && which == "at") throw;
      throw BadInput(fmt::format("{}\n  {} {}", error.what(), which, describe(index)));
    }
  }
}

Assignment Config::value_on(const Axis& axis, std::uint64_t index) const {
  for (const Axis* faster = &study_.axes.back(); faster != &axis; --faster) index /= faster->size();
  return axis.at(index % axis.size());
}

const Case& Config::case_of(std::uint64_t index) const {
  return study_.cases[index / (points_ / study_.cases.size())];
}

Overrides Config::overrides_of(std::uint64_t index) const {
  Overrides overrides;
  overrides.reserve(study_.axes.size());
  for (const Axis* axis : outermost_first_) overrides.push_back(value_on(*axis, index));
  if (study_.cases.empty()) return overrides;
  for (const Assignment& it : case_of(index).overrides) insert_outermost_first(overrides, it);
  return overrides;
}

Overrides Config::with_baseline(Overrides overrides) const {
  for (const Assignment& fixed : study_.baseline) {
    std::erase_if(overrides, [&](const Assignment& it) { return covers(fixed.name, it.name); });
    insert_outermost_first(overrides, fixed);
  }
  return overrides;
}

Point Config::point(const Overrides& overrides) const {
  Assignment values = study_.values;
  for (const Assignment& it : overrides) values.put(it);

  Point point = defaults_;
  point.given = std::move(values.leaves);
  for (const SharedLeaf& leaf : point.given) {
    if (leaf->apply) leaf->apply(point);
  }
  for (const Section* section : completing_) {
    const bool holds = section->role == Section::Role::always || section->name == workload();
    if (holds || point.has(section->name)) section->complete(point);
  }
  return point;
}

std::vector<Json> Config::cells_of(std::uint64_t index) const {
  std::vector<Json> cells;
  if (!study_.cases.empty()) cells.emplace_back(case_of(index).name);
  for (const Axis& axis : study_.axes) cells.push_back(value_on(axis, index).cell());
  return cells;
}

std::string Config::describe(std::uint64_t index) const {
  Names parts;
  if (!study_.cases.empty()) parts.push_back("case " + quote(case_of(index).name));
  for (const Axis& axis : study_.axes) {
    const Assignment value = value_on(axis, index);
    parts.push_back(fmt::format("{}={}", value.name, text_of(value.written())));
  }
  if (parts.empty()) return "the point";
  return fmt::format("point {} ({})", index + 1, fmt::join(parts, ", "));
}

Json Config::resolved() const {
  Assignment all;
  for (const Section& section : keys().sections()) {
    const bool holds = section.role == Section::Role::always || section.name == workload() ||
                       study_.values.mentions(section.name);
    for (const Key& key : section.keys) {
      const auto is_own = [&](const SharedLeaf& it) { return it->key.key == &key; };
      const auto replaces = [&](const SharedLeaf& it) { return covers(it->key.name, key.name); };
      std::ranges::copy_if(study_.values.leaves, std::back_inserter(all.leaves), is_own);
      if (holds && std::ranges::none_of(study_.values.leaves, replaces)) {
        std::ranges::copy_if(keys().defaults(), std::back_inserter(all.leaves), is_own);
      }
    }
  }
  Json config = all.written();
  for (const Case& it : study_.cases) {
    config["cases"].push_back(written_overrides(it.overrides, {{"name", it.name}}));
  }
  for (const Axis& axis : study_.axes) config["sweep"][axis.key().name] = axis.written();
  if (has_baseline()) config["baseline"] = written_overrides(study_.baseline);
  return config;
}

std::vector<Attachment> Config::attachments() const {
  std::vector<Attachment> files;
  for (const SharedLeaf& leaf : leaves_) {
    for (const Attachment& file : leaf->spelling.attachments) {
      const auto same = std::ranges::find(files, file.path, &Attachment::path);
      if (same == files.end()) {
        files.push_back(file);
      } else if (same->source->text != file.source->text) {
        leaf->place.refuse(
            leaf->key.name,
            fmt::format("{} is {} here but {} in the config, and results keep one copy for each "
                        "name; write this path another way",
                        quote(file.path), file.source->name, same->source->name));
      }
    }
  }
  return files;
}

Names Config::paths_of(Shape::Role role) const {
  Names paths;
  for (const SharedLeaf& leaf : leaves_that_are(role))
    paths.push_back(text_of(leaf->spelling.written));
  return paths;
}

}  // namespace mpesim
