#include "sim/system/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "sim/common/errors.h"

namespace mpesim {

std::string read_input(const Path& path, std::size_t most_mib) {
  std::error_code has_no_size;  // A pipe's is found by reading it.
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  if (!has_no_size) check_file_size(path, size, most_mib);

  const File file(std::fopen(path.c_str(), "rb"));
  std::string bytes;
  std::array<char, 65'536> chunk;
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    check_file_size(path, bytes.size(), most_mib);
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw BadInput(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  }
  return bytes;
}

void throw_errno(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

void write_to(std::FILE* file, std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file) != text.size()) throw_errno("cannot write");
}

Sink sink_of(std::FILE* file) { return std::bind_front(write_to, file); }

void write_file(const Path& path, std::string_view text) {
  PendingFile file(path);
  write_to(file.stream(), text);
  file.publish();
}

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "mpesim-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_errno("cannot make " + name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void PendingFile::remove_leftovers(const Path& path) {
  const std::string start = fmt::format(".{}.", path.filename().string());
  for (const auto& entry : std::filesystem::directory_iterator(path.parent_path())) {
    const Path& other = entry.path();
    if (other.filename().string().starts_with(start) && other.extension() == ".partial")
      std::filesystem::remove(other);
  }
}

PendingFile::PendingFile(Path path)
    : path_(std::move(path)),
      partial_(path_.parent_path() /
               fmt::format(".{}.{}.partial", path_.filename().string(), getpid())),
      file_(std::fopen(partial_.c_str(), "wb")) {
  if (!file_) throw_errno("cannot write " + path_.string());
  if (std::error_code absent; std::filesystem::is_regular_file(path_, absent))
    std::filesystem::permissions(partial_, std::filesystem::status(path_).permissions(), absent);
}

PendingFile::~PendingFile() { std::remove(partial_.c_str()); }

/// An earlier flush, before a fork, may be the one that failed.
static bool is_flushed(std::FILE* file) { return std::fflush(file) == 0 && std::ferror(file) == 0; }

void PendingFile::sync() {
  if (!is_flushed(stream()) || fsync(fileno(stream())) != 0)
    throw_errno("cannot write " + path_.string());
}

void PendingFile::publish() {
  if (!is_flushed(stream())) throw_errno("cannot write " + path_.string());
  std::filesystem::rename(partial_, path_);
}

}  // namespace mpesim
