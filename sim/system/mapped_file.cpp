#include "sim/system/mapped_file.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstring>

#include "sim/common/errors.h"

namespace mpesim {

MappedFile::~MappedFile() {
  if (bytes_ && !bytes_->empty()) munmap(bytes_->data(), bytes_->size());
}

std::span<const unsigned char> MappedFile::bytes() {
  if (bytes_) return *bytes_;
  const auto unreadable = [&](const char* why) {
    return BadInput(fmt::format("cannot read {}: {}", path_.string(), why));
  };
  std::error_code left_to_fopen;
  if (exists(path_, left_to_fopen) && !is_regular_file(path_)) {
    throw unreadable("it is not a plain file");
  }
  const File file(std::fopen(path_.c_str(), "rb"));
  if (!file) throw unreadable(std::strerror(errno));
  const std::size_t size = std::filesystem::file_size(path_);
  void* const start =
      size == 0 ? nullptr : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
  if (start == MAP_FAILED) throw unreadable(std::strerror(errno));
  return bytes_.emplace(static_cast<unsigned char*>(start), size);
}

}  // namespace mpesim
