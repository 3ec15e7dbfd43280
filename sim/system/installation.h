#pragma once

#include "sim/system/files.h"

namespace mpesim {

/// Set by `mpesim mpirun`, in whose place another executable then runs.
inline constexpr const char* prefix_variable = "MPESIM_PREFIX";

Path own_file();

/// The folder that holds mpesim's bin, lib, include and share. A build folder has that layout too.
Path installation_prefix();

}  // namespace mpesim
