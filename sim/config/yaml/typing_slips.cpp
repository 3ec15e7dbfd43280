#include "sim/config/yaml/typing_slips.h"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "sim/common/text.h"

namespace mpesim {
namespace {

std::vector<std::string_view> lines_of(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<std::string_view> lines;
  for (std::size_t begin = 0; begin < text.size(); begin += lines.back().size() + 1) {
    lines.push_back(text.substr(begin, text.find('\n', begin) - begin));
  }
  return lines;
}

std::size_t leading_digits(const std::string& text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

}  // namespace

void refuse_foreign_layout(const SharedSource& source) {
  const std::vector<std::string_view> lines = lines_of(source->text);
  if (lines.size() == 1 && std::ranges::count(lines.front(), '\r') > 1) {
    Place{source}.refuse("", "its lines end in a bare CR; save it with LF or CRLF line endings");
  }
  Place place{source};
  for (const std::string_view line : lines) {
    ++place.line;
    const std::size_t indent = line.find_first_not_of(" \t\r");
    if (indent == std::string_view::npos || line[indent] == '#') continue;
    if (line.substr(indent).starts_with("```") || line.starts_with("~~~")) {
      place.refuse("", "this is a Markdown code fence; delete it, and the one that closes it");
    }
    if (line.starts_with('\t') && !lines.front().starts_with('{')) {
      place.refuse("", "this line is indented with a tab; YAML needs spaces");
    }
  }
}

void refuse_other_encoding(const Place& place, const std::string& text) {
  if (boost::locale::conv::utf_to_utf<char>(text) == text) return;
  const bool was_typed = place.source->kind == Source::Kind::option;
  place.refuse("", fmt::format("{} is not UTF-8 text; {}", quote(text),
                               was_typed ? "set the terminal to UTF-8" : "save the file as UTF-8"));
}

void refuse_split_number(const Value& collection, std::span<const Footprint> footprints) {
  const std::vector<Value>& items = collection.items;
  const auto gap_after = [&](std::size_t at) {
    const bool is_known = items[at].place.line == items[at + 1].place.line &&
                          footprints[at].width > 0 && footprints[at + 1].width > 0;
    return is_known ? footprints[at + 1].begin - footprints[at].begin - footprints[at].width : 0;
  };
  const auto is_bare = [&](std::size_t at) {
    return std::cmp_equal(footprints[at].width, items[at].text.size());
  };
  // `[4,128]` is two numbers, but a list whose other commas have spaces is another matter.
  bool spaced = false;
  for (std::size_t at = 0; at + 1 < items.size(); ++at) spaced = spaced || gap_after(at) > 1;
  for (std::size_t at = 0; at + 1 < items.size(); ++at) {
    const std::string& before = items[at].text;
    const std::string& after = items[at + 1].text;
    if (before.empty() || before.size() > 3 || leading_digits(before) < before.size()) continue;
    if (leading_digits(after) != 3 || gap_after(at) != 1 || !is_bare(at) || !is_bare(at + 1))
      continue;
    const bool suspect = collection.is_list()
                             ? spaced || after.starts_with('0')
                             : at % 2 == 1 && at + 2 < items.size() && items[at + 2].is_null();
    if (!suspect) continue;
    items[at].place.refuse(
        collection.is_map() ? items[at - 1].text : "",
        fmt::format("{0},{1} would be read as two numbers; write {0}{1} without the thousands "
                    "separator, or put a space after the comma",
                    before, after));
  }
}

void refuse_syntax(const Place& place, const std::string& complaint) {
  const std::vector<std::string_view> lines = lines_of(place.source->text);
  std::string hint;
  // The parser often notices a mistake only on the next line that holds something.
  int number = std::min(place.line, static_cast<int>(lines.size()));
  for (int filled = 0; number > 0 && filled < 2 && hint.empty(); --number) {
    const std::string_view line = lines[number - 1].substr(0, lines[number - 1].find('#'));
    if (line.find_first_not_of(" \r") != std::string_view::npos) ++filled;
    const bool has_tab =
        line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos;
    hint = has_tab ? " (it is indented with a tab; YAML needs spaces)" : lookalike_hint(line);
  }
  if (hint.empty()) {
    hint =
        "; check the indentation, that brackets and quotes close, and that a space follows "
        "each colon, and put quotes around text that holds a colon";
  }
  place.refuse("", fmt::format("not valid YAML, {}{}", quote(complaint), hint));
}

}  // namespace mpesim
