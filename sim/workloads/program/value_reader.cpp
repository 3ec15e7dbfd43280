#include "sim/workloads/program/value_reader.h"

#include <cctype>

namespace mpesim {

Field ValueReader::substitute(const Field& field) const {
  constexpr int most_steps = 100;
  const Value* value = &field.value;
  for (int step = 0; params_ != nullptr; ++step) {
    const Value* const meant = params_->stood_for_by({*value, field.key});
    if (meant == nullptr) break;
    if (step == most_steps) field.refuse("a param is defined by itself");
    value = meant;
  }
  return {*value, field.key};
}

bool ValueReader::is_expression(const Field& field) {
  const std::string& text = field.value.text;
  const std::size_t start = text.find_first_not_of(" +-");
  if (start == std::string::npos) return false;
  if (text == "any" || text == "auto" || text == "all") return false;  // Words of other keys.
  const auto has_word = [&](const char* word) { return text.find(word) != std::string::npos; };
  return std::isalpha(static_cast<unsigned char>(text[start])) != 0 || text[start] == '_' ||
         text.find_first_of("+-*/%<>=!&|^~(", start) != std::string::npos || has_word(" if ") ||
         has_word(" and ") || has_word(" or ");
}

}  // namespace mpesim
