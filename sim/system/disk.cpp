#include "sim/system/disk.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>

#include "sim/system/mapped_file.h"

namespace mpesim {
namespace {

class Disk final : public Files {
 public:
  std::string read(const Path& path, std::size_t most_mib) override {
    return read_input(path, most_mib);
  }

  std::span<const unsigned char> map(const Path& path) override {
    return mapped_.try_emplace(path, path).first->second.bytes();
  }

  void write(const Path& path, const std::function<void(const Sink&)>& fill) override {
    PendingFile file(weakly_canonical(path));  // A link to the file stays a link.
    fill(sink_of(file.stream()));
    file.publish();
  }

  std::unique_ptr<std::iostream> scratch(const Path& folder) override {
    const Path place = folder.empty() ? std::filesystem::temp_directory_path() : folder;
    std::string name = place / "mpesim-XXXXXX";
    if (close(mkstemp(name.data())) != 0) throw_errno("cannot write in " + place.string());
    auto file =
        std::make_unique<std::fstream>(name, std::ios::in | std::ios::out | std::ios::binary);
    std::filesystem::remove(name);  // So nothing is left of it, however the process ends.
    return file;
  }

  Path absolute(const Path& path) const override { return std::filesystem::absolute(path); }

  bool are_same(const Path& one, const Path& other) const override {
    std::error_code absent;
    return std::filesystem::equivalent(one, other, absent);
  }

  std::optional<std::string> why_unwritable(const Path& path) const override {
    std::error_code absent;
    if (std::filesystem::exists(path, absent) && !std::filesystem::is_regular_file(path))
      return fmt::format("{} is not a plain file; name one", path.string());
    if (!std::filesystem::is_directory(path.parent_path(), absent))
      return fmt::format("there is no folder {}; make it first", path.parent_path().string());
    if (access(path.parent_path().c_str(), W_OK) != 0 ||
        (exists(path) && access(path.c_str(), W_OK) != 0)) {
      return fmt::format("cannot write {}: {}", path.string(), std::strerror(errno));
    }
    return std::nullopt;
  }

 private:
  std::map<Path, MappedFile> mapped_;
};

}  // namespace

Files& disk() {
  static Disk files;
  return files;
}

}  // namespace mpesim
