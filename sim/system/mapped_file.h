#pragma once

#include <optional>
#include <span>

#include "sim/system/files.h"

namespace mpesim {

/// A file's bytes, which cost nothing until they are read.
class MappedFile {
 public:
  explicit MappedFile(Path path) : path_(std::move(path)) {}
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  /// The first call opens the file, and throws BadInput if it cannot.
  std::span<const unsigned char> bytes();

 private:
  Path path_;
  std::optional<std::span<unsigned char>> bytes_;
};

}  // namespace mpesim
