#include "sim/config/sweep/unused_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace mpesim {

UnusedKeys::UnusedKeys(const Study& study) {
  std::set<const Key*> seen;
  for (const SharedLeaf& leaf : study.leaves()) {
    const Key& key = *leaf->key.key;
    if (key.use.by == nullptr || seen.contains(&key)) continue;
    const Leaf* const usual = study.origin.keys->default_of(key);
    const bool is_default = usual != nullptr && usual->spelling.cell == leaf->spelling.cell;
    const bool is_swept = std::ranges::count(study.origin.swept, key.name) > 0;
    if (is_default && !is_swept && !leaf->place.is_option()) continue;
    seen.insert(&key);
    suspects_.push_back({leaf});
  }
}

void UnusedKeys::see(const Point& point) {
  for (Suspect& suspect : suspects_) {
    const Key* const key = suspect.leaf->key.key;
    if (std::ranges::none_of(point.given, [&](const SharedLeaf& it) { return it->key.key == key; }))
      continue;
    suspect.reaches_a_point = true;
    if (key->is_used_by(point)) suspect.leaf = nullptr;
  }
  std::erase_if(suspects_, [](const Suspect& it) { return !it.leaf; });
}

Names UnusedKeys::warnings() const {
  Names warnings;
  for (const auto& [leaf, reaches_a_point] : suspects_) {
    if (!reaches_a_point) continue;
    warnings.push_back(leaf->place.message(
        leaf->key.name,
        fmt::format("no point uses it; it is used only {}", leaf->key.key->use.when)));
  }
  return warnings;
}

}  // namespace mpesim
