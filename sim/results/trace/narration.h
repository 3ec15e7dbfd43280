#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/results/trace/scene.h"

namespace mpesim::trace {

/// Says what happens in each cycle in which something does.
std::map<Cycle, std::string> narrate(const Scene& scene);

/// Says what scenes that were cropped together leave out.
std::vector<std::string> notes_on(std::span<const Scene> scenes);

}  // namespace mpesim::trace
