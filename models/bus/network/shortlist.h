#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "models/bus/network/switch_path.h"

namespace mpesim {

using SwitchPaths = std::span<SwitchPath*>;

/// Picks paths without a branch on each one's fate. The host cannot predict which flit wins or ends
/// a packet, and each wrong guess costs it more than the flit's whole hop.
class Shortlist {
 public:
  /// Those of `all` that are wanted, in order. They last until the next call, which may thin them.
  template <class Range, class Predicate>
  SwitchPaths pick(Range&& all, const Predicate& is_wanted) {
    if (room_.size() < all.size()) room_.resize(all.size());
    SwitchPath** kept = room_.data();
    for (auto& each : all) {
      SwitchPath* const path = address_of(each);
      *kept = path;
      kept += static_cast<std::size_t>(is_wanted(*path));
    }
    return {room_.data(), kept};
  }

 private:
  static SwitchPath* address_of(SwitchPath* path) { return path; }
  static SwitchPath* address_of(SwitchPath& path) { return &path; }

  std::vector<SwitchPath*> room_;
};

}  // namespace mpesim
