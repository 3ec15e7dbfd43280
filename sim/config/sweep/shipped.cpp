#include "sim/config/sweep/shipped.h"

#include <fmt/core.h>

#include "sim/common/memory_files.h"
#include "sim/common/text.h"

namespace mpesim {

std::span<const ShippedFile> shipped_files() {
  static const std::vector<ShippedFile> files{
#include "shipped_files.inc"
  };
  return files;
}

SharedSource ShippedFile::source() const {
  static MemoryFiles all([] {
    FileTexts texts;
    for (const ShippedFile& file : shipped_files()) texts.emplace(file.name, file.text);
    return texts;
  }());
  return std::make_shared<Source>(
      Source{.name = std::string(name), .text = std::string(text), .files = &all});
}

std::vector<ShippedConfig> shipped_configs() {
  constexpr std::size_t comment = std::string_view("# ").size();
  std::vector<ShippedConfig> configs;
  for (const ShippedFile& file : shipped_files()) {
    if (!file.name.ends_with(".yaml")) continue;
    configs.push_back({Path(file.name).stem().string(),
                       std::string(file.text.substr(comment, file.text.find('\n') - comment)),
                       file});
  }
  return configs;
}

ShippedConfig shipped_config(const std::string& name, std::string_view refusal) {
  const std::vector<ShippedConfig> configs = shipped_configs();
  for (const ShippedConfig& config : configs) {
    if (folded(name) == config.name || folded(name) == config.file.name) return config;
  }
  const std::string nearest = suggestion(Path(name).stem().string(), names_in(configs));
  throw BadInput(
      fmt::format("{}: {}; {}", name, refusal,
                  nearest.ends_with('?') ? nearest : "`mpesim list configs` names them"));
}

}  // namespace mpesim
