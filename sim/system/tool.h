#pragma once

#include <vector>

#include "sim/common/text.h"
#include "sim/system/files.h"

namespace mpesim {

/// Points into `words`, and ends with a null pointer, as `main` and `exec` take them.
std::vector<char*> argv_of(Names& words);

/// Runs a program from the PATH in `folder`, and returns the lines that it printed. If it fails,
/// this throws them.
Names run_tool(Names words, const Path& folder = ".");

/// Has that program, from the PATH unless it names a folder, take the place of this process. The
/// first of `words` is the name that it is to see.
[[noreturn]] void become(const Path& program, Names words);

/// Empty if there is no such program.
Path find_on_path(const std::string& name);

}  // namespace mpesim
