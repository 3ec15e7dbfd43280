#include "sim/config/sweep/unused_keys.h"

#include <fmt/format.h>

#include <algorithm>

namespace mpesim {

UnusedKeys::UnusedKeys(const Study& study) {
  for (const SharedLeaf& leaf : study.leaves()) {
    const Key& key = *leaf->key.key;
    const Leaf* const usual = study.origin.keys->default_of(key);
    const bool is_default =
        (usual != nullptr && usual->spelling.cell == leaf->spelling.cell) ||
        (key.other_default && text_of(leaf->spelling.cell) == key.other_default->value);
    const bool is_swept = std::ranges::count(study.origin.swept, key.name) > 0;
    if (!key.use.when.empty() && (!is_default || is_swept || leaf->place.is_option()))
      suspects_.try_emplace(subject_of(*leaf), Suspect{leaf});
  }
}

std::string_view UnusedKeys::subject_of(const Leaf& leaf) {
  return leaf.key.key->use.by_entry != nullptr ? leaf.key.name : leaf.key.pattern;
}

void UnusedKeys::see(const Point& point) {
  if (suspects_.empty()) return;
  for (const SharedLeaf& leaf : point.given) {
    const auto suspect = suspects_.find(subject_of(*leaf));
    if (suspect == suspects_.end()) continue;
    suspect->second.reaches_a_point = true;
    const Use& use = leaf->key.key->use;
    if (use.by != nullptr ? use.by(point)
                          : use.by_entry(point, entry_in(leaf->key.name, leaf->key.pattern)))
      suspects_.erase(suspect);
  }
}

Names UnusedKeys::warnings() const {
  Names warnings;
  for (const auto& [subject, suspect] : suspects_) {
    const auto& [leaf, reaches_a_point] = suspect;
    if (!reaches_a_point) continue;
    warnings.push_back(leaf->place.message(
        leaf->key.name,
        fmt::format("no point uses it; it is used only {}", leaf->key.key->use.when)));
  }
  return warnings;
}

}  // namespace mpesim
