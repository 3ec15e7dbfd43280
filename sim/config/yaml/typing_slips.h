// Mistakes that YAML would misread, or would report in its own terms.

#pragma once

#include <span>

#include "sim/config/yaml/yaml.h"

namespace mpesim {

/// Refuses a code fence, indentation by tabs, and lines that end in a bare carriage return.
void refuse_foreign_layout(const SharedSource& source);

/// Refuses text that is not UTF-8, which a results folder could not keep.
void refuse_other_encoding(const Place& place, const std::string& text);

/// The columns that an item takes up, with its quotes. Empty where the parser does not tell.
struct Footprint {
  int begin = 0;
  int width = 0;
};

/// Refuses a number such as `1,024`, which brackets turn into two. `footprints` are of `items`.
void refuse_split_number(const Value& collection, std::span<const Footprint> footprints);

/// Passes on the parser's complaint, with its likely cause.
[[noreturn]] void refuse_syntax(const Place& place, const std::string& complaint);

}  // namespace mpesim
