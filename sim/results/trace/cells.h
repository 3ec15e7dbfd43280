#pragma once

#include <algorithm>
#include <charconv>
#include <string_view>

namespace mpesim::trace {

/// Takes a row's cells from left to right. None is quoted.
class Cells {
 public:
  explicit Cells(std::string_view row) : rest_(row) {}

  std::string_view text() {
    // Cells are so short that a loop is quicker than the call that `string_view::find` makes.
    const std::string_view cell(rest_.begin(), std::ranges::find(rest_, ','));
    rest_.remove_prefix(std::min(cell.size() + 1, rest_.size()));
    return cell;
  }

  void skip(int cells) {
    for (; cells > 0; --cells) text();
  }

  template <class Number>
  Number number_or(Number value) {
    const std::string_view cell = text();
    std::from_chars(cell.data(), cell.data() + cell.size(), value);
    return value;
  }

 private:
  std::string_view rest_;
};

}  // namespace mpesim::trace
