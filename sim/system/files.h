#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "sim/common/files.h"

namespace mpesim {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// A user's input file. Throws BadInput if it cannot be read, or has more than `most_mib` MiB.
std::string read_input(const Path& path, std::size_t most_mib);

/// Throws what `errno` says, after `what`.
[[noreturn]] void throw_errno(const std::string& what);

void write_to(std::FILE* file, std::string_view text);

Sink sink_of(std::FILE* file);
void write_file(const Path& path, std::string_view text);

/// A new folder, which is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

/// A file that appears under its name only when it is whole, with the mode of any that it replaces.
class PendingFile {
 public:
  explicit PendingFile(Path path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// Removes what a killed process left of `path`. Call it only if no other is writing that.
  static void remove_leftovers(const Path& path);

  std::FILE* stream() const { return file_.get(); }

  /// Waits until it is on the disk, so that several files can all be whole before any appears.
  void sync();
  void publish();

 private:
  Path path_;
  Path partial_;
  File file_;
};

}  // namespace mpesim
