#pragma once

#include <span>

#include "sim/common/json.h"
#include "sim/results/trace/scene.h"

// Each takes the scenes of a point, after its baseline's, once they are cropped together.
namespace mpesim::trace {

/// All that the walkthrough shows. Its script only looks things up in this.
Json walkthrough_view(std::span<const Scene> scenes);

/// All that the timeline shows. `point` is the explanation, and `config` is resolved.
Json timeline_view(std::span<const Scene> scenes, const Json& point, const Json& config);

}  // namespace mpesim::trace
