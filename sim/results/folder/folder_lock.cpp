#include "sim/results/folder/folder_lock.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "sim/common/errors.h"

namespace mpesim {
namespace {

/// Whether its last holder removed the file between our opening and locking it.
bool is_unlinked(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && status.st_nlink == 0;
}

}  // namespace

FolderLock::FolderLock(const Path& folder, const std::string& name)
    : path_(folder / ("." + name + ".lock")) {
  if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder))
    throw BadInput(fmt::format("--out: {} is a file; give a folder", folder.string()));
  std::filesystem::create_directories(folder);
  file_.reset(std::fopen(path_.c_str(), "a"));
  if (!file_) throw_errno("cannot write in " + folder.string());

  // Unlike `flock`, this is not inherited by workers. Some clusters' file systems have no locks.
  const int descriptor = fileno(file_.get());
  const bool taken = lockf(descriptor, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN);
  if (taken || is_unlinked(descriptor)) {
    throw BadInput(fmt::format("--out: {} is in use by another run; wait, or give another folder",
                               folder.string()));
  }
}

FolderLock::~FolderLock() { std::remove(path_.c_str()); }

void refuse_to_overwrite(const Path& file, std::string_view maker) {
  throw BadInput(
      fmt::format("--out: {} is not from {}, and would be overwritten; give another folder",
                  file.string(), maker));
}

void spare_unless_headed(const Path& file, std::string_view header, std::string_view maker) {
  std::string first_line;
  std::getline(std::ifstream(file), first_line);
  if (exists(symlink_status(file)) && !first_line.starts_with(header))
    refuse_to_overwrite(file, maker);
}

}  // namespace mpesim
