#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mpesim {

using Names = std::vector<std::string>;

/// The one spelling of a name: lower case, with `_` for `-`, and no spaces at its ends.
std::string folded(std::string_view name);

/// Users' text in quotes, cut short and with control characters escaped.
std::string quote(std::string_view text);

/// Such as "65,536".
std::string with_commas(std::uint64_t number);

/// So that a figure does not show the last bits of its arithmetic, which differ between platforms.
double to_ten_digits(double figure);

/// Such as "1 point" and "2 points".
std::string counted(std::uint64_t number, std::string_view noun);

/// Such as "a, b or c".
std::string either(std::span<const std::string> names);

/// "did you mean ...?" if one of `known` is near to `name`, and else a list of them all.
std::string suggestion(std::string_view name, std::span<const std::string> known);

template <class Table>
Names names_in(const Table& table) {
  Names names;
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

}  // namespace mpesim
