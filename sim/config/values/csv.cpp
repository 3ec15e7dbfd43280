#include "sim/config/values/csv.h"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace mpesim {
namespace {

constexpr std::string_view csv_delimiters = ",;\t ";
constexpr int most_title_lines = 100;

/// Such as `#N/A`, `#DIV/0!` or `#NAME?`: a cell that has lost its number, and no comment.
bool starts_with_sheet_error(std::string_view text) {
  const std::size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1);
  return text.starts_with("#N/A") ||
         (end != std::string_view::npos && end > 1 && (text[end] == '!' || text[end] == '?'));
}

/// Cuts text into rows of cells, with the quotes of RFC 4180. A space as the delimiter stands for
/// any run of blanks.
class CsvCursor {
 public:
  explicit CsvCursor(const SharedSource& source) : place_{source, 1}, rest_(source->text) {
    if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
  }

  bool at_end() const { return rest_.empty(); }
  const Place& place() const { return place_; }

  /// Without the empty cells at its end.
  Names take_row(char delimiter) {
    Names cells{take_cell(delimiter)};
    while (!at_end() && !at_line_end()) {
      rest_.remove_prefix(1);
      cells.push_back(take_cell(delimiter));
    }
    if (!at_end()) take_character();
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
  }

  bool at_comment() const {
    const std::size_t first = rest_.find_first_not_of(" \t\"");
    return first != std::string_view::npos && rest_[first] == '#' &&
           !starts_with_sheet_error(rest_.substr(first));
  }

  void skip_line() {
    while (!at_end() && take_character() != '\n') continue;
  }

 private:
  bool at_line_end() const { return rest_.starts_with('\n') || rest_.starts_with('\r'); }

  /// Any end of a line is one '\n'.
  char take_character() {
    const char taken = at_line_end() ? '\n' : rest_.front();
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    if (taken == '\n') ++place_.line;
    return taken;
  }

  std::string take_cell(char delimiter) {
    const auto is_blank = [](char it) { return it == ' ' || it == '\t'; };
    const auto is_delimiter = [&](char it) {
      return delimiter == ' ' ? is_blank(it) : it == delimiter;
    };
    while (!at_end() && is_blank(rest_.front()) && (delimiter == ' ' || rest_.front() != delimiter))
      rest_.remove_prefix(1);
    std::string cell;
    while (rest_.starts_with('"')) cell += take_quoted();
    while (!at_end() && !at_line_end() && !is_delimiter(rest_.front())) cell += take_character();
    boost::trim_if(cell, is_blank);
    return cell;
  }

  std::string take_quoted() {
    const Place start = place_;
    std::string text;
    for (rest_.remove_prefix(1); !rest_.starts_with('"'); text += take_character()) {
      if (at_end()) start.refuse("", "a quote opens here and never closes; close it, or remove it");
    }
    rest_.remove_prefix(1);
    return rest_.starts_with('"') ? text + '"' : text;
  }

  Place place_;
  std::string_view rest_;
};

/// Where each column is among a row's cells.
struct CsvLayout {
  char delimiter = ',';
  std::vector<std::size_t> places;  // `width` for one that the table lacks.
  std::size_t width = 0;
};

/// Such as "source" for "# Source node", and "rate" for "Rate (words/cycle)".
std::string plain_heading(const std::string& cell) {
  std::string name = folded(
      boost::trim_left_copy_if(cell.substr(0, cell.find_first_of("([")), boost::is_any_of("#")));
  std::ranges::replace(name, ' ', '_');
  return name.ends_with("_node") ? name.substr(0, name.rfind('_')) : name;
}

bool starts_as_number(const std::string& cell) { return cell.find_first_of("0123456789.+-") == 0; }

std::string header_for(std::span<const CsvColumn> columns) {
  Names names;
  for (const CsvColumn& column : columns) names.push_back(column.names.front());
  return fmt::format("`{}`", fmt::join(names, ","));
}

/// Nothing, unless the cells name every column that is required.
std::optional<std::vector<std::size_t>> places_in_header(const Names& cells,
                                                         std::span<const CsvColumn> columns,
                                                         const Place& place) {
  std::vector<std::size_t> places(columns.size(), cells.size());
  std::optional<std::string> unknown;
  std::optional<std::string> repeated;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const std::string name = plain_heading(cells[at]);
    const auto column = std::ranges::find_if(
        columns, [&](const CsvColumn& it) { return std::ranges::count(it.names, name) > 0; });
    if (column == columns.end()) {
      if (!name.empty()) unknown = cells[at];
    } else if (std::exchange(places[column - columns.begin()], at) != cells.size()) {
      repeated = column->names.front();
    }
  }
  const auto missing = std::ranges::find(places, cells.size());
  const CsvColumn* lacked = missing != places.end() ? &columns[missing - places.begin()] : nullptr;
  if (lacked != nullptr && !lacked->is_optional) return std::nullopt;
  if (repeated) place.refuse(*repeated, "two columns give it; keep one");
  // It may be that column under another name, which must not be passed over in silence.
  if (lacked != nullptr && unknown) {
    place.refuse("", fmt::format("the column {} is unknown, and there is no `{}`; rename it, "
                                 "remove it, or add that column",
                                 quote(*unknown), lacked->names.front()));
  }
  return places;
}

/// Moves `cursor` to the first row of numbers.
CsvLayout find_layout(CsvCursor& cursor, std::span<const CsvColumn> columns) {
  const auto required = std::ranges::count(columns, false, &CsvColumn::is_optional);
  std::optional<Place> first_text;
  for (; !cursor.at_end(); cursor.skip_line()) {
    if (first_text && cursor.place().line > first_text->line + most_title_lines) break;
    for (const char delimiter : csv_delimiters) {
      CsvCursor after = cursor;
      Names cells = after.take_row(delimiter);
      if (!cells.empty() && cells.front() == "#" && delimiter == ' ') cells.erase(cells.begin());
      if (auto places = places_in_header(cells, columns, cursor.place())) {
        cursor = after;
        return {delimiter, std::move(*places), cells.size()};
      }
      const auto is_one_number = [](const std::string& it) {
        return starts_as_number(it) && it.find_first_of(";\t ") == std::string::npos;
      };
      if (std::ssize(cells) < required || !std::ranges::all_of(cells, is_one_number)) continue;
      if (first_text) break;
      std::vector<std::size_t> places(columns.size());
      std::iota(places.begin(), places.end(), 0);
      return {delimiter, places, columns.size()};
    }
    if (!first_text && !cursor.at_comment() && !CsvCursor(cursor).take_row(',').empty())
      first_text = cursor.place();
  }
  if (!first_text) return {};
  first_text->refuse("",
                     fmt::format("expected a header such as {}, or a row of numbers in that order",
                                 header_for(columns)));
}

/// Where commas do not divide the cells, one can only be a decimal mark or a thousands separator.
/// What could be the second is left as it is, to be refused.
void settle_decimal_comma(std::string& cell) {
  const std::size_t comma = cell.find(',');
  if (comma == std::string::npos || cell.find_first_of(",.", comma + 1) != std::string::npos)
    return;
  if (cell.starts_with("0,") || cell.size() - comma != std::string_view(",000").size())
    cell[comma] = '.';
}

}  // namespace

void read_csv(const SharedSource& source, std::span<const CsvColumn> columns,
              const std::function<void(CsvRow)>& take) {
  if (source->text.find('\0') != std::string::npos)
    Place{source}.refuse("", "it is binary or UTF-16; save it as CSV, in UTF-8");
  CsvCursor cursor(source);
  const CsvLayout layout = find_layout(cursor, columns);

  std::vector<Value> values(columns.size(), {.place = cursor.place()});
  std::vector<Field> fields;
  for (const CsvColumn& column : columns)
    fields.push_back({values[fields.size()], column.names.front()});

  while (!cursor.at_end()) {
    if (cursor.at_comment()) {
      cursor.skip_line();
      continue;
    }
    const Place place = cursor.place();
    Names cells = cursor.take_row(layout.delimiter);
    if (cells.empty()) continue;
    if (cells.front().starts_with("```"))
      place.refuse("", "this is a Markdown code fence; delete it, and the one that opens it");
    if (cells.size() > layout.width) {
      place.refuse("", fmt::format("the row has {} cells, but the table has {} columns; write "
                                   "numbers with a decimal point, and no thousands separator",
                                   cells.size(), layout.width));
    }
    cells.resize(layout.width + 1);
    for (std::size_t column = 0; Value & value : values) {
      value.text = std::move(cells[layout.places[column]]);
      settle_decimal_comma(value.text);
      value.kind = value.text.empty() ? Value::Kind::null : Value::Kind::scalar;
      value.place.line = place.line;
      if (value.is_null() && !columns[column].is_optional)
        fields[column].refuse("the row has none; fill it in, or remove the row");
      ++column;
    }
    take(fields);
  }
}

}  // namespace mpesim
