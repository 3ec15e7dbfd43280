#pragma once

#include <cstdint>

/// The basic blocks that the running rank has entered. Its other threads count for nothing.
extern "C"
    [[gnu::tls_model("initial-exec")]] constinit thread_local std::uint64_t mpesim_blocks_entered;
