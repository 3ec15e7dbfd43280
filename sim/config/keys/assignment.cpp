#include "sim/config/keys/assignment.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace mpesim {
namespace {

/// The leaves as maps within maps, as they would be typed under `outer`.
Json nested(const Assignment& outer, const Json& (*spell)(const Spelling&)) {
  for (const SharedLeaf& leaf : outer.leaves) {
    if (leaf->key.name == outer.name) return spell(leaf->spelling);
  }
  Json whole = Json::object();
  for (const SharedLeaf& leaf : outer.leaves) {
    const std::string& name = leaf->key.name;

    // The name of a last entry may hold dots.
    const std::string& pattern = leaf->key.pattern;
    const std::size_t last_cut = pattern.ends_with('*') ? pattern.size() - 1 : name.size();
    Json* map = &whole;
    std::size_t begin = outer.name.empty() ? 0 : outer.name.size() + 1;
    for (std::size_t dot = 0; (dot = name.find('.', begin)) < last_cut; begin = dot + 1) {
      Json& inner = (*map)[name.substr(begin, dot - begin)];
      if (inner.is_array()) break;  // One item of a list is changed by a dotted key beside it.
      if (!inner.is_object()) inner = Json::object();
      map = &inner;
    }
    // Leaves are unique, and searching an ordered map for each of 65,536 nodes would be slow.
    map->get_ref<Json::object_t&>().emplace_back(name.substr(begin), spell(leaf->spelling));
  }
  return whole;
}

}  // namespace

void Assignment::read(const KeyTable& keys, const KeyName& key, const Value& value) {
  const Field field{value, key.name};
  if (key.key != nullptr && !(key.holds_keys && value.is_map())) {
    leaves.push_back(std::make_shared<Leaf>(Leaf{key.key->read(field), key, value.place}));
    return;
  }
  for (const Value::Entry& entry : field.entries("a map of keys and values")) {
    read(keys, keys.resolve(entry.key, key), entry.value);
  }
}

void Assignment::check_unique() const {
  std::map<std::string_view, int> lines;
  for (const SharedLeaf& leaf : leaves) {
    const auto [first, is_new] = lines.emplace(leaf->key.name, leaf->place.line);
    if (is_new) continue;
    leaf->place.refuse(leaf->key.name,
                       fmt::format("given twice (first on line {}); keep one", first->second));
  }
}

bool Assignment::is_one_value() const {
  return leaves.size() == 1 && leaves.front()->key.name == name;
}

void Assignment::put(const Assignment& inner) {
  std::erase_if(leaves, [&](const SharedLeaf& leaf) { return covers(inner.name, leaf->key.name); });
  leaves.insert(leaves.end(), inner.leaves.begin(), inner.leaves.end());
}

bool Assignment::mentions(std::string_view section) const {
  return std::ranges::any_of(leaves,
                             [&](const SharedLeaf& it) { return covers(section, it->key.name); });
}

Json Assignment::cell() const {
  return nested(*this, [](const Spelling& it) -> const Json& { return it.cell; });
}

Json Assignment::written() const {
  return nested(*this, [](const Spelling& it) -> const Json& { return it.in_config(); });
}

Assignment read_assignment(const KeyTable& keys, const KeyName& key, const Value& value) {
  Assignment assignment{key.name, value.place};
  assignment.read(keys, key, value);
  assignment.check_unique();
  return assignment;
}

Assignment read_override(const KeyTable& keys, const KeyName& key, const Value& value) {
  if (covers("plot", key.name)) {
    value.place.refuse(key.name, "it describes the figures and not a point; move it to `plot`");
  }
  Assignment assignment = read_assignment(keys, key, value);
  for (const SharedLeaf& leaf : assignment.leaves) {
    const std::string& name = leaf->key.name;
    if (leaf->key.key->shape.role != Shape::Role::secret) continue;
    value.place.refuse(name,
                       fmt::format("results never hold a key, so it cannot tell points apart; "
                                   "give it once, in `{}`",
                                   name.substr(0, name.find('.'))));
  }
  return assignment;
}

}  // namespace mpesim
