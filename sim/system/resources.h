#pragma once

#include <cstdint>

namespace mpesim {

/// The cores that this process may use.
int usable_cores();

/// The bytes that this process and its children may still take, within any container or batch job.
std::uint64_t usable_memory();

/// Has `handler` called when an allocation fails. It must end the process.
void on_out_of_memory(void (*handler)());

}  // namespace mpesim
