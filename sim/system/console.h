// Standard output, for results, and standard error, for all that is said about them.

#pragma once

#include <fmt/core.h>

#include <string_view>

namespace mpesim {

/// Throws if it cannot be written.
void show(std::string_view text);
void flush_results();
/// From now on, results that nobody reads any more are dropped, since they are also being saved.
void outlive_reader();

/// A message that cannot be written stops nothing.
void tell(std::string_view text);
void warn(std::string_view text);

template <class First, class... Rest>
void show(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest) {
  show(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...));
}

template <class First, class... Rest>
void tell(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest) {
  tell(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...));
}

/// `show`, as a Sink.
inline constexpr auto standard_output = [](std::string_view text) { show(text); };

}  // namespace mpesim
