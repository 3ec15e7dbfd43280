#pragma once

#include "sim/common/text.h"
#include "sim/system/files.h"

namespace mpesim {

/// Runs a program from the PATH in `folder`, and returns the lines that it printed. If it fails,
/// this throws them.
Names run_tool(Names words, const Path& folder = ".");

}  // namespace mpesim
