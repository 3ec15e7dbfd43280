#pragma once

#include <cstdint>
#include <string_view>

#include "sim/config/yaml/source.h"

namespace mpesim {

/// The words and punctuation of a GOAL file, without its comments. As in LogGOPSim, a keyword and
/// a number need no space between them.
class GoalTokens {
 public:
  explicit GoalTokens(const SharedSource& source);

  /// Empty at the end of the file.
  std::string_view peek() const { return token_; }
  const Place& place() const { return place_; }
  /// Whether the next word is used as a label. That is never a keyword, even if it is spelt as one.
  bool at_label() const;

  std::string_view take();
  /// Keywords are taken in either case.
  bool take_if(std::string_view keyword);
  /// Likewise, whatever follows it in the same word.
  bool take_prefix(std::string_view keyword);
  void expect(std::string_view keyword);
  /// A number from `least` to `most`.
  std::int64_t take_number(std::string_view what, std::int64_t least, std::int64_t most);

  [[noreturn]] void expected(std::string_view what) const;

 private:
  void skip(std::size_t length);
  void skip_blanks();
  void take_characters(std::size_t length);

  Place place_;
  std::string_view token_;
  std::string_view following_;
  int line_ = 1;  // Of `following_`.
  std::string_view rest_;
};

}  // namespace mpesim
