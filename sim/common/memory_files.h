#pragma once

#include <map>

#include "sim/common/files.h"

namespace mpesim {

/// The contents of files, by their paths.
using FileTexts = std::map<std::string, std::string>;

/// Files that are only strings.
class MemoryFiles final : public Files {
 public:
  explicit MemoryFiles(const FileTexts& given);

  const FileTexts& written() const { return written_; }

  std::string read(const Path& path, std::size_t most_mib) override;
  std::span<const unsigned char> map(const Path& path) override;
  void write(const Path& path, const std::function<void(const Sink&)>& fill) override;
  std::unique_ptr<std::iostream> scratch(const Path& folder) override;

  Path absolute(const Path& path) const override { return path.lexically_normal(); }
  bool are_same(const Path& one, const Path& other) const override {
    return absolute(one) == absolute(other);
  }
  std::optional<std::string> why_unwritable(const Path& /*path*/) const override { return {}; }

 private:
  const std::string& text_at(const Path& path) const;

  FileTexts given_;
  FileTexts written_;
};

}  // namespace mpesim
