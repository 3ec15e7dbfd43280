#include "sim/system/cache.h"

#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <stdexcept>
#include <vector>

#include "sim/common/json.h"
#include "sim/system/child.h"
#include "sim/system/console.h"

namespace mpesim {
namespace {

Path cache_folder() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return Path(value != nullptr ? value : "");
  };
  if (const Path chosen = variable("XDG_CACHE_HOME"); chosen.is_absolute())
    return chosen / "mpesim";
  if (const Path home = variable("HOME"); home.is_absolute()) return home / ".cache/mpesim";
  throw std::runtime_error("set XDG_CACHE_HOME to the full path of a folder to keep builds in");
}

}  // namespace

CachedFile::CachedFile(std::string name, const std::string& inputs, std::string notice, Make make)
    : name_(std::move(name)),
      path_(cache_folder() / fmt::format("{:016x}-{}", std::hash<std::string>{}(inputs), name_)),
      notice_(std::move(notice)),
      make_(std::move(make)) {}

const Path& CachedFile::get() const {
  if (exists()) return path_;
  std::error_code shown_by_fopen;
  std::filesystem::create_directories(path_.parent_path(), shown_by_fopen);
  const File lock(std::fopen((path_.string() + ".lock").c_str(), "w"));
  if (!lock || flock(fileno(lock.get()), LOCK_EX) != 0) {
    throw_errno("set XDG_CACHE_HOME to another folder; cannot write in " +
                path_.parent_path().string());
  }
  if (exists()) return path_;

  if (!notice_.empty()) tell("{}\n", notice_);
  const Path folder = path_.string() + ".partial";
  std::filesystem::remove_all(folder);
  std::filesystem::create_directory(folder);
  make_(folder);
  std::filesystem::rename(folder / name_, path_);
  std::filesystem::remove_all(folder);
  return path_;
}

void make_all(std::span<const CachedFile> files, int jobs) {
  std::vector<const CachedFile*> missing;
  for (const CachedFile& file : files) {
    if (!file.exists()) missing.push_back(&file);
  }
  const std::size_t stride = std::min<std::size_t>(jobs, missing.size());
  std::deque<Child> makers;
  for (std::size_t first = 0; first < stride; ++first) {
    makers.emplace_back([&](Connection& parent) {
      try {
        for (std::size_t place = first; place < missing.size(); place += stride)
          missing[place]->get();
      } catch (const std::exception& error) {
        parent.send(dump(error.what()));
      }
    });
  }
  for (Child& maker : makers) {
    if (const auto error = maker.connection().receive())
      throw std::runtime_error(Json::parse(*error).get<std::string>());
  }
}

}  // namespace mpesim
