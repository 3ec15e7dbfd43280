#include "sim/config/yaml/field.h"

#include <fmt/core.h>

#include <algorithm>

namespace mpesim {

void Field::expected(std::string_view what, std::string_view remedy) const {
  const std::string found = value.is_scalar() ? quote(value.text) + lookalike_hint(value.text)
                            : value.is_list() ? "a list"
                            : value.is_map()  ? "a map"
                                              : "no value";
  refuse(fmt::format("expected {}, but found {}{}{}", what, found, remedy.empty() ? "" : "; ",
                     remedy));
}

const std::string& Field::text(std::string_view what) const {
  if (value.is_list()) expected(what, "to try several values, list the key under `sweep`");
  if (!value.is_scalar()) expected(what);
  return value.text;
}

std::vector<Field> Field::items(std::string_view what) const {
  if (!value.is_list()) expected(what);
  std::vector<Field> fields;
  fields.reserve(value.items.size());
  for (const Value& item : value.items) fields.push_back({item, key});
  return fields;
}

const std::vector<Value::Entry>& Field::entries(std::string_view what) const {
  // A section whose every line is commented out is null.
  if (!value.is_map() && !value.is_null()) {
    const bool unspaced = value.text.find(':') != std::string::npos;
    expected(what, unspaced ? "put a space after the colon" : "");
  }
  return value.entries;
}

std::vector<Field> Field::one_or_more() const {
  return value.is_list() ? items("a list") : std::vector{*this};
}

std::string Field::choice(const Names& known) const {
  std::string name = folded(text("one of " + either(known)));
  if (std::ranges::find(known, name) == known.end()) refuse(unknown_name(value.text, known));
  return name;
}

Field Field::child(const Value& inner, std::string_view name) const {
  return {inner, key.empty() ? std::string(name) : fmt::format("{}.{}", key, name)};
}

std::string unknown_name(std::string_view name, const Names& known) {
  if (name.find(':') != std::string_view::npos) {
    return fmt::format("{} is unknown{}; put a plain space after the colon",
                       quote(without_secret(name)), lookalike_hint(name));
  }
  return fmt::format("{} is unknown{}; {}", quote(name), lookalike_hint(name),
                     suggestion(name, known));
}

}  // namespace mpesim
