#pragma once

#include <string>

#include "sim/config/keys/key_table.h"

namespace mpesim {

/// A JSON Schema of configs, for editors. It knows each key by its one spelling only.
Json config_schema(const KeyTable& keys);

/// The reference page of every key, in Markdown.
std::string key_reference(const KeyTable& keys);

}  // namespace mpesim
