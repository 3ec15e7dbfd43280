#pragma once

#include "sim/results/folder/manifest.h"

namespace mpesim {

/// Readies the journal of `run` in `folder`, for `--resume`, and says whether there is anything to
/// go on with. `earlier_run` is the folder's run.json, or null. Throws BadInput if it is another's.
bool prepare_to_resume(const KeyTable& keys, const Path& folder, const Json& run,
                       const Json& earlier_run);

}  // namespace mpesim
