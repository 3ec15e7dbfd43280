#pragma once

#include <cstdint>
#include <string_view>

#include "sim/config/yaml/source.h"

namespace mpesim {

/// The words and punctuation of a GOAL file, without its comments.
class GoalTokens {
 public:
  explicit GoalTokens(const SharedSource& source);

  /// Empty at the end of the file.
  std::string_view peek() const { return token_; }
  const Place& place() const { return place_; }

  std::string_view take();

  /// Keywords are taken in either case.
  bool take_if(std::string_view keyword);
  void expect(std::string_view keyword);

  /// A number from `least` to `most`, followed by `suffix` if there is one.
  std::int64_t take_number(std::string_view what, std::int64_t least, std::int64_t most,
                           char suffix = 0);

  [[noreturn]] void expected(std::string_view what) const;

 private:
  void skip(std::size_t length);
  void skip_blanks();

  Place place_;
  std::string_view token_;
  std::string_view rest_;
};

}  // namespace mpesim
