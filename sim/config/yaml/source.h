#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "sim/common/errors.h"
#include "sim/common/files.h"

namespace mpesim {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Text that a user gave: a file, or an option on the command line.
struct Source {
  enum class Kind : std::uint8_t { file, option };

  Kind kind = Kind::file;
  std::string name;
  std::string text;

  Files* files = nullptr;  ///< Where the files that it names are.
  /// A results folder's own copies of the files that its config names.
  std::map<std::string, std::string> copies;

  /// Where a path in this text leads.
  Path locate(const std::string& path) const;
};

using SharedSource = std::shared_ptr<const Source>;

SharedSource read_source(Files& files, const Path& path, std::size_t most_mib);

struct Place {
  SharedSource source;
  int line = 0;  ///< From 1; 0 for the source as a whole.

  bool is_option() const { return source->kind == Source::Kind::option; }
  /// "file:line: key: what".
  std::string message(std::string_view key, std::string_view what) const;
  /// Throws BadInput, with that message.
  [[noreturn]] void refuse(std::string_view key, std::string_view why) const;
};

/// Cuts `text` where the value of a `key` starts. Refusals end up in logs, where that must not.
std::string without_secret(std::string_view text);

/// Names the first character of `text` that looks like ASCII, or like nothing, and is not. It is
/// empty if there is none, and else is ready to be added to a message.
std::string lookalike_hint(std::string_view text);

}  // namespace mpesim
