#include "sim/config/sweep/config.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/config/sweep/unused_keys.h"

namespace mpesim {
namespace {

Json written_overrides(const std::vector<Assignment>& overrides, Json map = Json::object()) {
  for (const Assignment& it : overrides) map[it.name] = it.written();
  return map;
}

Json written_baseline(const Baseline& baseline) {
  Json map = Json::object();
  if (baseline.case_name) map["case"] = baseline.case_name->text;
  return written_overrides(baseline.overrides, map);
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
  has_baseline_ = study_.cases.empty() && !study_.baseline.empty();
  for (const Case& it : study_.cases)
    has_baseline_ |= !it.baseline.value_or(study_.baseline).empty();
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
  UnusedKeys unused(study_);
  const auto check = [&](const Overrides& overrides) {
    const Point checked = point(overrides);
    most_nodes_ = std::max(most_nodes_, checked.machine.nodes);
    unused.see(checked);
  };
  Overrides last_baseline;
  for (std::uint64_t index = 0; index < points_; ++index) {
    std::string_view which = "at";
    try {
      check(overrides_of({index}));
      if (!has_baseline(index)) continue;
      which = "in the baseline of";
      Overrides baseline = overrides_of({index, true});
      if (std::ranges::equal(baseline, last_baseline, {}, &Assignment::leaves, &Assignment::leaves))
        continue;
      check(baseline);
      last_baseline = std::move(baseline);
    } catch (const BadInput& error) {
      if (points_ == 1 && which == "at") throw;
      throw BadInput(fmt::format("{}\n  {} {}", error.what(), which, describe(index)));
    }
  }
  std::ranges::move(unused.warnings(), std::back_inserter(study_.warnings));
}

Assignment Config::value_on(const Axis& axis, std::uint64_t index) const {
  for (const Axis* faster = &study_.axes.back(); faster != &axis; --faster) index /= faster->size();
  return axis.at(index % axis.size());
}

const Case* Config::case_of(std::uint64_t index) const {
  return study_.cases.empty() ? nullptr : &study_.cases[index / (points_ / study_.cases.size())];
}

const Baseline& Config::baseline_of(std::uint64_t index) const {
  const Case* const own = case_of(index);
  return own != nullptr && own->baseline ? *own->baseline : study_.baseline;
}

Overrides Config::overrides_of(RunId id) const {
  static const Baseline none;
  const Baseline& baseline = id.is_baseline ? baseline_of(id.point) : none;
  const Case* const own =
      baseline.case_name ? study_.case_named(baseline.case_name->text) : case_of(id.point);

  Overrides overrides;
  overrides.reserve(study_.axes.size());
  for (const Axis* axis : outermost_first_) overrides.push_back(value_on(*axis, id.point));
  if (own != nullptr) {
    for (const Assignment& it : own->overrides) insert_outermost_first(overrides, it);
  }
  for (const Assignment& fixed : baseline.overrides) {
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
  if (!study_.cases.empty()) cells.emplace_back(case_of(index)->name);
  for (const Axis& axis : study_.axes) cells.push_back(value_on(axis, index).cell());
  return cells;
}

std::string Config::describe(std::uint64_t index) const {
  Names parts;
  if (!study_.cases.empty()) parts.push_back("case " + quote(case_of(index)->name));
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
      const std::optional<OtherDefault>& other = key.other_default;
      const bool varies =
          other && (other->given.empty() ? mentions(other->key) : gives(other->key, other->given));
      if (holds && !varies && std::ranges::none_of(study_.values.leaves, replaces)) {
        std::ranges::copy_if(keys().defaults(), std::back_inserter(all.leaves), is_own);
      }
    }
  }
  Json config = all.written();
  for (const Case& it : study_.cases) {
    Json& written =
        config["cases"].emplace_back(written_overrides(it.overrides, {{"name", it.name}}));
    if (it.baseline) written["baseline"] = written_baseline(*it.baseline);
  }
  for (const Axis& axis : study_.axes) config["sweep"][axis.key().name] = axis.written();
  if (!study_.baseline.empty()) config["baseline"] = written_baseline(study_.baseline);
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
