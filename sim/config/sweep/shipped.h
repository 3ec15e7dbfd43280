#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/config/yaml/source.h"

namespace mpesim {

/// A file of configs/. They are built into the program, so that it works from any folder.
struct ShippedFile {
  std::string_view name;
  std::string_view text;

  SharedSource source() const;
};

std::span<const ShippedFile> shipped_files();

struct ShippedConfig {
  std::string name;
  std::string summary;  ///< The comment on its first line.
  ShippedFile file;
};

std::vector<ShippedConfig> shipped_configs();

/// The config of this name, with or without `.yaml`. Throws BadInput, which starts with `refusal`.
ShippedConfig shipped_config(const std::string& name, std::string_view refusal);

}  // namespace mpesim
