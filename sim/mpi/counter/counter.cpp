// This goes into the user's executable itself, where the call to it is a direct one.

#include "sim/mpi/host/blocks.h"

/// The compiler calls it at the start of each basic block.
extern "C" [[gnu::visibility("hidden")]] void __sanitizer_cov_trace_pc() {
  ++mpesim_blocks_entered;
}
