#include "sim/common/files.h"

#include <fmt/core.h>

#include "sim/common/errors.h"

namespace mpesim {

void check_file_size(const Path& path, std::uint64_t size, std::size_t most_mib) {
  if (size <= std::uint64_t{most_mib} << 20) return;
  throw BadInput(
      fmt::format("{}: the file is larger than the limit of {} MiB", path.string(), most_mib));
}

}  // namespace mpesim
