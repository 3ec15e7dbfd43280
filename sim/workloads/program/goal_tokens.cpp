#include "sim/workloads/program/goal_tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <utility>

#include "sim/common/text.h"

namespace mpesim {
namespace {

// These see every character of a file that may have a billion, so they call nothing.
bool is_letter(char typed, char lower) {
  return (typed >= 'A' && typed <= 'Z' ? typed - 'A' + 'a' : typed) == lower;
}
bool is_blank(char it) { return it == ' ' || it == '\t' || it == '\r' || it == '\n'; }
bool ends_word(char it) {
  return is_blank(it) || it == '{' || it == '}' || it == ':' || it == '/' || it == '#';
}

bool begins_with(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word.substr(0, keyword.size()), keyword, is_letter);
}

bool may_follow_number(std::string_view rest) {
  return rest.empty() || std::ranges::any_of(std::array{"b", "tag", "cpu", "nic"},
                                             std::bind_front(begins_with, rest));
}

}  // namespace

GoalTokens::GoalTokens(const SharedSource& source) : place_{source, 1}, rest_(source->text) {
  if (rest_.find('\0') != std::string_view::npos) {
    Place{source}.refuse("", "it is binary or UTF-16; give GOAL text, saved as UTF-8");
  }
  if (rest_.starts_with(byte_order_mark)) skip(byte_order_mark.size());
  take();
  take();
}

void GoalTokens::skip(std::size_t length) {
  const std::string_view passed = rest_.substr(0, length);
  line_ += static_cast<int>(std::ranges::count(passed, '\n'));
  rest_.remove_prefix(passed.size());
}

void GoalTokens::skip_blanks() {
  while (true) {
    skip(std::ranges::find_if_not(rest_, is_blank) - rest_.begin());
    if (rest_.starts_with("//") || rest_.starts_with('#')) {
      skip(rest_.find_first_of("\r\n"));
    } else if (rest_.starts_with("/*")) {
      const std::size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos)
        Place{place_.source, line_}.refuse("",
                                           "\"/*\" opens a comment that never ends; add \"*/\"");
      skip(end + 2);
    } else {
      return;
    }
  }
}

std::string_view GoalTokens::take() {
  if (!following_.empty()) place_.line = line_;
  skip_blanks();
  const std::string_view next = rest_.substr(
      0, std::max<std::size_t>(1, std::ranges::find_if(rest_, ends_word) - rest_.begin()));
  rest_.remove_prefix(next.size());
  return std::exchange(token_, std::exchange(following_, next));
}

void GoalTokens::take_characters(std::size_t length) {
  token_.remove_prefix(length);
  if (token_.empty()) take();
}

bool GoalTokens::at_label() const {
  return following_ == ":" || begins_with(following_, "requires") ||
         begins_with(following_, "irequires");
}

bool GoalTokens::take_if(std::string_view keyword) {
  if (!begins_with(token_, keyword)) return false;
  const std::string_view rest = token_.substr(keyword.size(), 1);
  return (rest.empty() || rest.find_first_of("-0123456789") == 0) && take_prefix(keyword);
}

bool GoalTokens::take_prefix(std::string_view keyword) {
  if (!begins_with(token_, keyword)) return false;
  take_characters(keyword.size());
  return true;
}

void GoalTokens::expect(std::string_view keyword) {
  if (!take_if(keyword)) expected(quote(keyword));
}

std::int64_t GoalTokens::take_number(std::string_view what, std::int64_t least, std::int64_t most) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(token_.data(), token_.data() + token_.size(), number);
  const std::size_t digits = end - token_.data();
  if (error != std::errc() || !may_follow_number(token_.substr(digits)) || number < least ||
      number > most) {
    expected(least == most ? std::string(what)
                           : fmt::format("{}, from {} to {}", what, least, with_commas(most)));
  }
  take_characters(digits);
  return number;
}

void GoalTokens::expected(std::string_view what) const {
  place_.refuse("", fmt::format("expected {}, but found {}{}", what,
                                token_.empty() ? "the end of the file" : quote(token_),
                                lookalike_hint(token_)));
}

}  // namespace mpesim
