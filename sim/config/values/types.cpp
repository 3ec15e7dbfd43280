#include "sim/config/values/types.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mpesim {
namespace {

/// A number may also be text, such as "2 KiB" or "8".
template <class Number>
std::string number_schema(std::string_view type, Number least, Number most) {
  const bool is_open = most == std::numeric_limits<Number>::max();
  const std::string maximum = is_open ? "" : fmt::format(R"(, "maximum": {})", most);
  return schema::any_of(fmt::format(R"({{"type": "{}", "minimum": {}{}}})", type, least, maximum),
                        R"({"type": "string", "pattern": "^\\s*\\+?[0-9.]"})");
}

}  // namespace

Attachment attach(const Field& field, const std::string& path, std::size_t most_mib) {
  try {
    const Source& source = *field.value.place.source;
    return {path, read_source(*source.files, source.locate(path), most_mib)};
  } catch (const BadInput& error) {
    field.refuse(fmt::format("{}; a path in a config is relative to the config", error.what()));
  }
}

namespace type {

Type<std::uint64_t> whole(std::uint64_t least, std::uint64_t most, Quantity quantity) {
  const auto spell = quantity == Quantity::bytes ? describe_bytes : with_commas;
  const std::string_view noun = quantity == Quantity::bytes    ? "a size"
                                : quantity == Quantity::cycles ? "a whole number of cycles"
                                                               : "a whole number";
  const std::string what = most == unlimited
                               ? fmt::format("{}, {} or more", noun, spell(least))
                               : fmt::format("{} from {} to {}", noun, spell(least), spell(most));
  return {{what, number_schema("integer", least, most), quantity}, [=](const Field& field) {
            const std::uint64_t number = read_whole(field, quantity, what);
            if (number < least) field.expected(what);
            if (number > most) field.expected(what, "that is over the limit");
            return Parsed<std::uint64_t>{number, {number}};
          }};
}

Type<int> count(int least, int most) {
  return mapped(whole(least, most), [](std::uint64_t number, const Field& /*field*/) {
    return static_cast<int>(number);
  });
}

Type<Bytes> bytes(std::uint64_t least, std::uint64_t most) {
  return mapped(whole(least, most, Quantity::bytes),
                [](std::uint64_t count, const Field& /*field*/) { return Bytes{count}; });
}

Type<Cycles> cycles(std::uint64_t least) {
  return mapped(whole(least, unlimited, Quantity::cycles),
                [](std::uint64_t count, const Field& /*field*/) { return Cycles{count}; });
}

Type<NodeId> node() {
  return mapped(whole(0, max_nodes - 1), [](std::uint64_t number, const Field& /*field*/) {
    return NodeId{static_cast<int>(number)};
  });
}

Type<double> real(double least, double most) {
  const std::string what = fmt::format("a number from {} to {}", least, most);
  return {{what, number_schema("number", least, most), Quantity::real}, [=](const Field& field) {
            const double number = read_real(field, Quantity::real, what);
            if (number < least || number > most) field.expected(what);
            return Parsed<double>{number, {number}};
          }};
}

Type<double> hertz() {
  const std::string what = "a frequency with its unit, such as 100 MHz, from 1 Hz to 1000 GHz";
  return {{what, R"({"type": "string", "pattern": "[hH][zZ]\\s*$"})", Quantity::hertz},
          [=](const Field& field) {
            const double number = read_real(field, Quantity::hertz, what);
            if (number < 1 || number > 1e12) field.expected(what);
            const Json cell =
                number == std::floor(number) ? Json(std::llround(number)) : Json(number);
            const bool in_mhz = std::fmod(number, 1e6) == 0;
            return Parsed<double>{
                number, {cell, in_mhz ? fmt::format("{} MHz", number / 1e6) : dump(cell) + " Hz"}};
          }};
}

Type<bool> flag() {
  const std::string what = "true or false";
  return {{what, R"({"type": "boolean"})"}, [=](const Field& field) {
            const std::string word = folded(field.text(what));
            const bool set = word == "true" || word == "yes" || word == "on";
            if (!set && word != "false" && word != "no" && word != "off") field.expected(what);
            return Parsed<bool>{set, {set}};
          }};
}

Type<std::string> text() {
  return {{"text", schema::text_or_number}, [](const Field& field) {
            if (!field.value.is_scalar()) field.expected("text", "put it in quotes");
            return Parsed<std::string>{field.value.text, {field.value.text}};
          }};
}

Type<std::string> choice(const Names& names) {
  return {{either(names), schema::one_of(names)}, [=](const Field& field) {
            const std::string name = field.choice(names);
            return Parsed<std::string>{name, {name}};
          }};
}

}  // namespace type

Record::Record(const Field& field, const Names& keys) : field_(field) {
  for (const auto& [key, value] :
       field.entries(fmt::format("a map of {}", fmt::join(keys, ", ")))) {
    const std::string name = Field{key, field.key}.choice(keys);
    if (find(name)) field.child(key, name).refuse("given twice; keep one");
    values_.emplace_back(name, &value);
  }
}

std::optional<Field> Record::find(const std::string& key) const {
  for (const auto& [name, value] : values_) {
    if (name == key) return field_.child(*value, key);
  }
  return std::nullopt;
}

Field Record::at(const std::string& key) const {
  std::optional<Field> field = find(key);
  if (!field) field_.refuse(fmt::format("`{}` is missing; add it", key));
  return *field;
}

}  // namespace mpesim
