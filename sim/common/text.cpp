#include "sim/common/text.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "sim/common/json.h"

namespace mpesim {
namespace {

constexpr std::size_t longest_quote = 60;

/// Insertions, deletions, substitutions and swaps of neighbours each count as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& best = cost[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                       cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

std::string folded(std::string_view name) {
  std::string same = boost::to_lower_copy(boost::trim_copy(std::string(name)));
  std::ranges::replace(same, '-', '_');
  return same;
}

std::string quote(std::string_view text) {
  return dump(std::string(text.substr(0, longest_quote)) +
              (text.size() > longest_quote ? "..." : ""));
}

std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

double to_ten_digits(double figure) {
  std::array<char, 32> digits{};
  std::to_chars(digits.data(), &digits.back(), figure, std::chars_format::general, 10);
  return std::strtod(digits.data(), nullptr);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string either(std::span<const std::string> names) {
  if (names.size() < 2) return names.empty() ? "nothing" : names.front();
  return fmt::format("{} or {}", fmt::join(names.first(names.size() - 1), ", "), names.back());
}

std::string suggestion(std::string_view name, std::span<const std::string> known) {
  const std::string typed = folded(name.substr(0, longest_quote));
  const auto distance = [&](const std::string& it) {
    // Of two that are as near, prefer one of the same length: `apco` means `apoc`, not `ap`.
    return std::pair(edit_distance(typed, folded(it)), it.size() != typed.size());
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest != known.end() && distance(*nearest).first <= (typed.size() + 2) / 3) {
    return fmt::format("did you mean {}?", *nearest);
  }
  return "use " + either(known);
}

}  // namespace mpesim
