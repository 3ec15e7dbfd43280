#include "sim/config/sweep/study_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace mpesim {
namespace {

std::string section_of(const Value& key) { return folded(key.text.substr(0, key.text.find('.'))); }
bool is_dotted(const Value& key) { return key.text.find('.') != std::string::npos; }

/// What lies under a section, whether it was typed as `section: {key: ...}` or as `section.key`.
std::vector<Value::Entry> entries_under(const Value::Entry& entry) {
  if (!is_dotted(entry.key))
    return Field{entry.value, section_of(entry.key)}.entries("a map of dotted keys");
  const std::string key = entry.key.text.substr(entry.key.text.find('.') + 1);
  return {{{Value::Kind::scalar, entry.key.place, key}, entry.value}};
}

template <class Item, class NameOf>
void insert_named(std::vector<Item>& items, Item item, const Place& place, bool replaces,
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

}  // namespace

StudyReader::StudyReader(const KeyTable& keys, const Value& config) : keys_(keys) {
  std::set<std::string> seen;
  for (const Value::Entry& entry :
       Field{config, ""}.entries("keys and values, such as `nodes: 8`")) {
    const bool is_new = seen.insert(folded(entry.key.text)).second;
    if (!is_new) entry.key.place.refuse(entry.key.text, "given twice; keep one");
    if (!read_variation(entry, false))
      study_.values.read(keys_, keys_.resolve(entry.key), entry.value);
  }
  study_.values.check_unique();
}

bool StudyReader::read_variation(const Value::Entry& entry, bool replaces) {
  const std::string section = section_of(entry.key);
  const bool is_whole = !is_dotted(entry.key);
  if (section == "cases" && is_whole) {
    read_cases({entry.value, section});
  } else if (section == "sweep") {
    if (replaces && is_whole) study_.axes.clear();
    for (const Value::Entry& it : entries_under(entry)) add_axis(it, replaces && !is_whole);
  } else if (section == "baseline") {
    if (replaces && is_whole) study_.baseline = {};
    for (const Value::Entry& it : entries_under(entry))
      add_to_baseline(study_.baseline, it, replaces && !is_whole);
  } else {
    return false;
  }
  return true;
}

void StudyReader::add_axis(const Value::Entry& entry, bool replaces) {
  insert_named(study_.axes, Axis(keys_, keys_.resolve(entry.key), entry.value), entry.key.place,
               replaces, [](const Axis& it) { return it.key().name; });
}

void StudyReader::add_to_baseline(Baseline& baseline, const Value::Entry& entry,
                                  bool replaces) const {
  if (folded(entry.key.text) == "case") {
    Field{entry.value, "baseline.case"}.text("the name of a case");
    baseline.case_name = entry.value;
    return;
  }
  insert_named(baseline.overrides, read_override(keys_, keys_.resolve(entry.key), entry.value),
               entry.key.place, replaces, [](const Assignment& it) { return it.name; });
}

void StudyReader::read_cases(const Field& field) {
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

Case StudyReader::read_case(const Field& field, std::size_t number) const {
  Case read{std::to_string(number)};
  std::set<std::string> names;
  for (const Value::Entry& entry : field.entries("a map of dotted keys, such as `{nodes: 4}`")) {
    if (section_of(entry.key) == "baseline") {
      if (!read.baseline) read.baseline.emplace();
      for (const Value::Entry& it : entries_under(entry))
        add_to_baseline(*read.baseline, it, false);
      continue;
    }
    const KeyName name = keys_.resolve(entry.key);
    if (!names.insert(name.name).second) entry.key.place.refuse(name.name, "given twice; keep one");
    if (name.name == "name") {
      read.name = type::text().read(field.child(entry.value, "name")).value;
    } else {
      read.overrides.push_back(read_override(keys_, name, entry.value));
    }
  }
  return read;
}

void StudyReader::warn_of_loss(const Place& place, std::string_view key, const Assignment& fixed) {
  study_.warnings.push_back(place.message(
      key, fmt::format("it has no effect, since {} replaces it", fixed.place.source->name)));
}

void StudyReader::fix(const Assignment& fixed) {
  for (const SharedLeaf& leaf : study_.values.leaves) {
    const std::string& name = leaf->key.name;
    if (leaf->place.is_option() && name != fixed.name && covers(fixed.name, name) &&
        !fixed.mentions(name)) {
      warn_of_loss(leaf->place, name, fixed);
    }
  }
  study_.values.put(fixed);
  fix_in_sweep(fixed);
  for (Case& each : study_.cases) fix_in_case(each, fixed);
}

void StudyReader::fix_in_case(Case& each, const Assignment& fixed) {
  std::erase_if(each.overrides, [&](const Assignment& it) {
    if (!covers(fixed.name, it.name)) return false;
    if (it.name != fixed.name && !fixed.mentions(it.name)) warn_of_loss(it.place, it.name, fixed);
    return true;
  });
  bool changes_a_list = false;
  for (Assignment& it : each.overrides) {
    if (!covers(it.name, fixed.name)) continue;
    changes_a_list = changes_a_list || it.is_one_value();
    if (!it.is_one_value()) it.put(fixed);
  }
  if (changes_a_list) each.overrides.push_back(fixed);
}

void StudyReader::fix_in_sweep(const Assignment& fixed) {
  std::erase_if(study_.axes, [&](const Axis& axis) {
    const std::string& name = axis.key().name;
    if (name == fixed.name || !covers(fixed.name, name) || axis.place().is_option()) return false;
    if (!fixed.mentions(name)) warn_of_loss(axis.place(), "sweep." + name, fixed);
    return true;
  });
  bool changes_a_list = false;
  for (Axis& axis : study_.axes) {
    const std::string& name = axis.key().name;
    if (!covers(name, fixed.name)) continue;
    if (name == fixed.name && axis.place().is_option()) warn_of_loss(axis.place(), name, fixed);
    if (name != fixed.name && std::ranges::any_of(axis.listed(), &Assignment::is_one_value)) {
      changes_a_list = true;
    } else {
      axis.fix(fixed);
    }
  }
  const auto is_fixed = [&](const Axis& axis) { return axis.key().name == fixed.name; };
  if (changes_a_list && std::ranges::none_of(study_.axes, is_fixed))
    study_.axes.emplace_back(keys_, fixed);
}

void StudyReader::settle(Baseline& baseline) const {
  std::ranges::sort(baseline.overrides, {}, &Assignment::name);
  if (!baseline.case_name || study_.case_named(baseline.case_name->text) != nullptr) return;
  baseline.case_name->place.refuse(
      "baseline.case", study_.cases.empty()
                           ? "there are no `cases`; add them, or give the baseline's own keys"
                           : unknown_name(baseline.case_name->text, names_in(study_.cases)));
}

Study StudyReader::take() {
  settle(study_.baseline);
  for (Case& each : study_.cases) {
    if (each.baseline) settle(*each.baseline);
    for (const Assignment& it : each.overrides) {
      if (std::ranges::any_of(study_.axes,
                              [&](const Axis& axis) { return axis.key().name == it.name; })) {
        it.place.refuse(it.name, "it is in both `cases` and `sweep`; keep it in one");
      }
    }
  }
  return std::move(study_);
}

}  // namespace mpesim
