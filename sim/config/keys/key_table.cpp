#include "sim/config/keys/key_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace mpesim {

namespace {

std::string joined(const std::string& parent, std::string_view part) {
  return parent.empty() ? std::string(part) : fmt::format("{}.{}", parent, part);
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

void KeyTable::refuse_unknown(const Value& typed, const std::string& parent,
                              std::string_view part) const {
  Names siblings = parent.empty() ? Names{"sweep", "cases", "baseline"} : Names{};
  Names elsewhere;
  for (const auto& [name, entry] : names_) {
    const std::size_t dot = name.rfind('.');
    const std::string own = name.substr(dot + 1);
    if (name.substr(0, dot == std::string::npos ? 0 : dot) == parent) siblings.push_back(own);
    if (own == folded(part)) elsewhere.push_back(name);
  }
  if (elsewhere.empty()) typed.place.refuse(parent, "the key " + unknown_name(part, siblings));
  typed.place.refuse(parent, fmt::format("the key {} does not belong here; did you mean {}? If so, "
                                         "check the indentation",
                                         quote(part), either(elsewhere)));
}

std::string label_of(const KeyName& name) {
  if (name.key == nullptr || name.holds_keys) return name.name;
  return fmt::format(fmt::runtime(name.key->label), name.name.substr(name.name.rfind('.') + 1));
}

std::optional<KeyName> KeyTable::find(const std::string& name) const {
  if (const auto exact = names_.find(name); exact != names_.end()) return exact->second;
  const auto any = names_.find(name.substr(0, name.rfind('.') + 1) + "*");
  return any != names_.end() ? std::optional(KeyName{name, any->second.key}) : std::nullopt;
}

KeyName KeyTable::resolve(const Value& typed, const std::string& parent) const {
  KeyName found{parent, nullptr, true};
  for (std::string_view rest = typed.text;;) {
    if (const auto any = names_.find(joined(found.name, "*")); any != names_.end()) {
      const Key* key = any->second.key;
      const Value entry{Value::Kind::scalar, typed.place, std::string(rest)};
      return {joined(found.name, key->read_entry({entry, found.name})), key};
    }
    const std::string_view part = rest.substr(0, rest.find('.'));
    if (!found.holds_keys)
      typed.place.refuse(found.name, "it has no keys under it; give its whole value");
    const auto next = names_.find(joined(found.name, folded(part)));
    if (next == names_.end()) refuse_unknown(typed, found.name, part);
    found = next->second;
    if (part.size() == rest.size()) return found;
    rest.remove_prefix(part.size() + 1);
  }
}

}  // namespace mpesim
