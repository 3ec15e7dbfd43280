#include "models/cipher/cores.h"

#include <algorithm>
#include <utility>

namespace mpesim {

int hardware_threads(std::span<const CoreKind> cores) {
  int threads = 0;
  for (const CoreKind& core : cores) threads += core.threads;
  return threads;
}

std::vector<ThreadPlacement> place_threads(std::span<const CoreKind> cores, int threads) {
  threads = std::min(threads, hardware_threads(cores));
  std::vector<ThreadPlacement> placements;
  std::vector<int> placed(cores.size());
  for (std::size_t node = 0; std::cmp_less(placements.size(), threads);
       node = (node + 1) % cores.size()) {
    if (placed[node] == cores[node].threads) continue;
    ++placed[node];
    placements.push_back({NodeId(static_cast<int>(node))});
  }
  for (ThreadPlacement& placement : placements) {
    const CoreKind& core = cores[placement.node.value];
    placement.speed = core.speed(placed[placement.node.value]);
    placement.cache = static_cast<double>(core.cache.value) / placed[placement.node.value];
  }
  return placements;
}

std::vector<ThreadPlacement> seat_threads(std::span<const CoreKind> cores, int threads) {
  return place_threads(cores, threads);
}

}  // namespace mpesim
