#pragma once

#include "sim/system/files.h"

namespace mpesim {

/// Keeps other processes out of a folder, which it makes if need be. The lock ends with this
/// process, however that ends.
class FolderLock {
 public:
  /// Throws BadInput if the folder is a file, or is in use. Commands whose files differ can share a
  /// folder, by locks of different `name`s.
  FolderLock(const Path& folder, const std::string& name);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  Path path_;
  File file_;
};

/// Throws BadInput, for a file of the user's that has the name of one that `maker` writes.
[[noreturn]] void refuse_to_overwrite(const Path& file, std::string_view maker);

/// Likewise, if `file` is there and does not begin with `header`, as those of `maker` do.
void spare_unless_headed(const Path& file, std::string_view header, std::string_view maker);

}  // namespace mpesim
