#include "sim/system/resources.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <new>
#include <string>
#include <thread>

#include "sim/system/files.h"

// It is null unless mimalloc is linked, which heeds no `std::new_handler`.
extern "C" [[gnu::weak]] void mi_register_error(void (*)(int error, void* argument),
                                                void* argument);

namespace mpesim {
namespace {

/// The number that follows `label` in a file of Linux's, if there is one.
std::uint64_t number_in(const Path& path, const std::string& label = "") {
  std::ifstream file(path);
  for (std::string word; word != label && file >> word;) continue;
  std::uint64_t number = 0;
  return file >> number ? number : UINT64_MAX;
}

/// The tightest limit on this process's control group, or on one above it.
std::uint64_t group_limit() {
  std::uint64_t limit = UINT64_MAX;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_version_1 = line.find(":memory:") != std::string::npos;
    if (!is_version_1 && !line.starts_with("0::")) continue;
    Path folder = is_version_1 ? "/sys/fs/cgroup/memory" : "/sys/fs/cgroup";
    const char* const name = is_version_1 ? "memory.limit_in_bytes" : "memory.max";
    for (const Path& part : Path(line.substr(line.find('/')))) {
      folder /= part.relative_path();
      limit = std::min(limit, number_in(folder / name));
    }
  }
  return limit;
}

}  // namespace

int usable_cores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
    return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

std::uint64_t usable_memory() {
  const auto installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * getpagesize());
  const std::uint64_t kib = std::min(installed >> 10, number_in("/proc/meminfo", "MemAvailable:"));
  return std::min(kib << 10, group_limit());
}

void on_out_of_memory(void (*handler)()) {
  std::set_new_handler(handler);
  if (mi_register_error == nullptr) return;
  mi_register_error(
      [](int error, void* /*argument*/) {
        if (error == ENOMEM) std::get_new_handler()();
      },
      nullptr);
}

}  // namespace mpesim
