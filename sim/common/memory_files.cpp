#include "sim/common/memory_files.h"

#include <fmt/core.h>

#include <sstream>

#include "sim/common/errors.h"

namespace mpesim {

MemoryFiles::MemoryFiles(const FileTexts& given) {
  for (const auto& [path, text] : given) given_[absolute(path)] = text;
}

const std::string& MemoryFiles::text_at(const Path& path) const {
  const auto found = given_.find(absolute(path));
  if (found != given_.end()) return found->second;
  throw BadInput(fmt::format("cannot read {}: it is not among the files given", path.string()));
}

std::string MemoryFiles::read(const Path& path, std::size_t most_mib) {
  const std::string& text = text_at(path);
  check_file_size(path, text.size(), most_mib);
  return text;
}

std::span<const unsigned char> MemoryFiles::map(const Path& path) {
  const std::string& text = text_at(path);
  return {reinterpret_cast<const unsigned char*>(text.data()), text.size()};
}

void MemoryFiles::write(const Path& path, const std::function<void(const Sink&)>& fill) {
  std::string text;
  fill([&](std::string_view part) { text += part; });
  written_[absolute(path)] = std::move(text);
}

std::unique_ptr<std::iostream> MemoryFiles::scratch(const Path& /*folder*/) {
  return std::make_unique<std::stringstream>();
}

}  // namespace mpesim
