#include "sim/config/keys/key_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace mpesim {

namespace {

std::string joined(const std::string& parent, std::string_view part) {
  return parent.empty() ? std::string(part) : fmt::format("{}.{}", parent, part);
}

/// Of a name that ends in `*`. Entries that hold keys are numbers, so named keys can stand beside
/// them.
bool is_last_entry(const KeyName& name) { return !name.holds_keys && name.pattern.ends_with('*'); }

bool is_number(std::string_view part) {
  return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

KeyTable::KeyTable(std::vector<Section> sections) : sections_(std::move(sections)) {
  const Place place{std::make_shared<Source>(Source{Source::Kind::option, "the defaults"})};
  for (const Section& section : sections_) {
    for (const Key& key : section.keys) {
      add(key);
      if (key.fallback.empty()) continue;
      const Setting setting = key.read({{Value::Kind::scalar, place, key.fallback}, key.name});
      defaults_.push_back(std::make_shared<Leaf>(Leaf{setting, {key.name, &key}, place}));
    }
  }
}

void KeyTable::add(const Key& key) {
  names_.try_emplace(key.name, KeyName{key.name}).first->second.key = &key;
  for (auto dot = key.name.find('.'); dot != std::string::npos; dot = key.name.find('.', dot + 1)) {
    const std::string outer = key.name.substr(0, dot);
    names_.try_emplace(outer, KeyName{outer}).first->second.holds_keys = true;
  }
}

const Leaf* KeyTable::default_of(const Key& key) const {
  const auto found =
      std::ranges::find(defaults_, &key, [](const SharedLeaf& it) { return it->key.key; });
  return found != defaults_.end() ? found->get() : nullptr;
}

void KeyTable::refuse_unknown(const Value& typed, const KeyName& parent,
                              std::string_view part) const {
  Names siblings = parent.name.empty() ? Names{"sweep", "cases", "baseline"} : Names{};
  Names elsewhere;
  for (const auto& [name, entry] : names_) {
    const std::size_t dot = name.rfind('.');
    const std::string own = name.substr(dot + 1);
    if (name.substr(0, dot == std::string::npos ? 0 : dot) == parent.pattern && own != "*")
      siblings.push_back(own);
    if (own == folded(part) && name.find('*') == std::string::npos) elsewhere.push_back(name);
  }
  if (elsewhere.empty()) typed.place.refuse(parent.name, "the key " + unknown_name(part, siblings));
  typed.place.refuse(parent.name,
                     fmt::format("the key {} does not belong here; did you mean {}? If so, "
                                 "check the indentation",
                                 quote(part), either(elsewhere)));
}

std::string label_of(const KeyName& name) {
  if (name.key == nullptr || name.holds_keys) return name.name;
  if (name.pattern.find('*') == std::string::npos) return name.key->label;
  return fmt::format(fmt::runtime(name.key->label), entry_in(name.name, name.pattern));
}

std::optional<KeyName> KeyTable::find(const std::string& name) const {
  if (const auto exact = names_.find(name); exact != names_.end()) return exact->second;
  for (const auto& [pattern, known] : names_) {
    const std::size_t star = pattern.find('*');
    if (star == std::string::npos || !name.starts_with(pattern.substr(0, star))) continue;
    const std::string entry = entry_in(name, pattern);
    if (entry.find('.') == std::string::npos && (is_last_entry(known) || is_number(entry)) &&
        name.substr(star + entry.size()) == pattern.substr(star + 1)) {
      return KeyName{name, known.key, known.holds_keys, pattern};
    }
  }
  return std::nullopt;
}

KeyName KeyTable::child(const KeyName& parent, const Value& typed, std::string_view& rest) const {
  const auto any = names_.find(joined(parent.pattern, "*"));
  const bool takes_rest = any != names_.end() && is_last_entry(any->second);
  const std::string part(takes_rest ? rest : rest.substr(0, rest.find('.')));
  rest.remove_prefix(part.size());

  if (takes_rest || (any != names_.end() && is_number(part))) {
    const Key& key = *(takes_rest ? any : std::next(any))->second.key;
    const std::string entry =
        key.read_entry({{Value::Kind::scalar, typed.place, part}, parent.name});
    return {joined(parent.name, entry), any->second.key, any->second.holds_keys, any->first};
  }
  if (!parent.holds_keys)
    typed.place.refuse(parent.name, "it has no keys under it; give its whole value");
  const auto next = names_.find(joined(parent.pattern, folded(part)));
  if (next == names_.end() || next == any) refuse_unknown(typed, parent, part);
  return {joined(parent.name, folded(part)), next->second.key, next->second.holds_keys,
          next->first};
}

KeyName KeyTable::resolve(const Value& typed, KeyName parent) const {
  for (std::string_view rest = typed.text;; rest.remove_prefix(1)) {
    parent = child(parent, typed, rest);
    if (rest.empty()) return parent;
  }
}

}  // namespace mpesim
