#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mpesim {

using Path = std::filesystem::path;

/// Takes text as it is made.
using Sink = std::function<void(std::string_view)>;

/// The library's only way to the files that a config names. Its client decides where they are.
class Files {
 public:
  virtual ~Files() = default;

  /// Throws BadInput if it cannot be read, or has more than `most_mib` MiB.
  virtual std::string read(const Path& path, std::size_t most_mib) = 0;
  /// As `read`, for a file that may be too large to copy. The bytes last as long as this object.
  virtual std::span<const unsigned char> map(const Path& path) = 0;
  /// The file appears, whole, when `fill` returns.
  virtual void write(const Path& path, const std::function<void(const Sink&)>& fill) = 0;
  /// Room for more than memory may hold, in `folder` if one is given. Nothing is left of it.
  virtual std::unique_ptr<std::iostream> scratch(const Path& folder) = 0;

  /// A name for the file that does not depend on the working folder.
  virtual Path absolute(const Path& path) const = 0;
  virtual bool are_same(const Path& one, const Path& other) const = 0;
  virtual std::optional<std::string> why_unwritable(const Path& path) const = 0;
};

/// Throws BadInput if `size` bytes are more than `most_mib` MiB.
void check_file_size(const Path& path, std::uint64_t size, std::size_t most_mib);

}  // namespace mpesim
