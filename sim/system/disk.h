#pragma once

#include "sim/common/files.h"

namespace mpesim {

/// The host's file system, for the library.
Files& disk();

}  // namespace mpesim
