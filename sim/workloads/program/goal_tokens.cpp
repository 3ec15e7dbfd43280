#include "sim/workloads/program/goal_tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "sim/common/text.h"

namespace mpesim {
namespace {

bool is_letter(char typed, char lower) {
  return std::tolower(static_cast<unsigned char>(typed)) == lower;
}

}  // namespace

GoalTokens::GoalTokens(const SharedSource& source) : place_{source, 1}, rest_(source->text) {
  if (rest_.find('\0') != std::string_view::npos) {
    Place{source}.refuse("", "it is binary or UTF-16; give GOAL text, saved as UTF-8");
  }
  if (rest_.starts_with(byte_order_mark)) skip(byte_order_mark.size());
  take();
}

void GoalTokens::skip(std::size_t length) {
  const std::string_view passed = rest_.substr(0, length);
  place_.line += static_cast<int>(std::ranges::count(passed, '\n'));
  rest_.remove_prefix(passed.size());
}

void GoalTokens::skip_blanks() {
  while (true) {
    skip(rest_.find_first_not_of(" \t\r\n"));
    if (rest_.starts_with("//") || rest_.starts_with('#')) {
      skip(rest_.find_first_of("\r\n"));
    } else if (rest_.starts_with("/*")) {
      const std::size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos)
        place_.refuse("", "\"/*\" opens a comment that never ends; add \"*/\"");
      skip(end + 2);
    } else {
      return;
    }
  }
}

std::string_view GoalTokens::take() {
  const int line = place_.line;
  skip_blanks();
  if (rest_.empty()) place_.line = line;
  const std::string_view next =
      rest_.substr(0, std::max<std::size_t>(1, rest_.find_first_of(" \t\r\n{}:/#")));
  rest_.remove_prefix(next.size());
  return std::exchange(token_, next);
}

bool GoalTokens::take_if(std::string_view keyword) {
  if (!std::ranges::equal(token_, keyword, is_letter)) return false;
  take();
  return true;
}

void GoalTokens::expect(std::string_view keyword) {
  if (!take_if(keyword)) expected(quote(keyword));
}

std::int64_t GoalTokens::take_number(std::string_view what, std::int64_t least, std::int64_t most,
                                     char suffix) {
  std::string_view digits = token_;
  if (!digits.empty() && is_letter(digits.back(), suffix)) digits.remove_suffix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size() || number < least ||
      number > most) {
    expected(least == most ? std::string(what)
                           : fmt::format("{}, from {} to {}", what, least, with_commas(most)));
  }
  take();
  return number;
}

void GoalTokens::expected(std::string_view what) const {
  place_.refuse("", fmt::format("expected {}, but found {}{}", what,
                                token_.empty() ? "the end of the file" : quote(token_),
                                lookalike_hint(token_)));
}

}  // namespace mpesim
