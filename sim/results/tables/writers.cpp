#include "sim/results/tables/writers.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mpesim {
namespace {

std::string csv_cell(const Json& cell) {
  if (cell.is_number_float()) {  // With the fewest digits, which the JSON library does not promise.
    const std::string digits = fmt::format("{}", cell.get<double>());
    return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
  }
  std::string text = text_of(cell);
  if (cell.is_number()) return text;
  // A spreadsheet would run these as formulas. A leading quote is escaped, so that it can be
  // undone.
  if (cell.is_string() && text.find_first_of("=+-@\t\r'") == 0) text.insert(0, 1, '\'');
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

class CsvWriter final : public RowSink {
 public:
  CsvWriter(const Names& header, Sink sink) : sink_(std::move(sink)) {
    add(Row(header.begin(), header.end()));
  }

  void add(const Row& row) override {
    std::string line;
    for (const Json& cell : row) line.append(csv_cell(cell)).push_back(',');
    line.back() = '\n';
    sink_(line);
  }

 private:
  Sink sink_;
};

class JsonWriter final : public RowSink {
 public:
  JsonWriter(Names header, Sink sink) : header_(std::move(header)), sink_(std::move(sink)) {}

  void add(const Row& row) override {
    Json object;
    for (std::size_t place = 0; place < row.size(); ++place) object[header_[place]] = row[place];
    sink_((std::exchange(started_, true) ? ",\n  " : "[\n  ") + dump(object));
  }
  void finish() override { sink_(started_ ? "\n]\n" : "[]\n"); }

 private:
  Names header_;
  Sink sink_;
  bool started_ = false;
};

class TableWriter final : public RowSink {
 public:
  TableWriter(Names header, Sink sink) : header_(std::move(header)), sink_(std::move(sink)) {}

  void add(const Row& row) override { rows_.push_back(row); }
  void finish() override { sink_(text_table(header_, rows_)); }

 private:
  Names header_;
  Sink sink_;
  std::vector<Row> rows_;
};

}  // namespace

std::unique_ptr<RowSink> make_writer(Format format, const Names& header, const Sink& sink) {
  if (format == Format::csv) return std::make_unique<CsvWriter>(header, sink);
  if (format == Format::json) return std::make_unique<JsonWriter>(header, sink);
  return std::make_unique<TableWriter>(header, sink);
}

void write_rows(Format format, const Names& header, const std::vector<Row>& rows,
                const Sink& sink) {
  const std::unique_ptr<RowSink> writer = make_writer(format, header, sink);
  for (const Row& row : rows) writer->add(row);
  writer->finish();
}

std::string display(const Json& cell) {
  if (cell.is_number_float()) {
    const auto number = cell.get<double>();
    return std::abs(number) < 1e5 ? fmt::format("{:#.6g}", number) : fmt::format("{:.0f}", number);
  }
  std::string text = text_of(cell);
  std::ranges::replace_if(
      text, [](unsigned char it) { return it < ' ' || it == 0x7F; }, ' ');
  return text;
}

std::string text_table(const Names& header, const std::vector<Row>& rows) {
  Names lines(rows.size() + 1);
  for (std::size_t place = 0; place < header.size(); ++place) {
    Names cells{header[place]};
    bool numbers = true;
    std::size_t width = 0;
    for (const Row& row : rows) {
      cells.push_back(display(row[place]));
      numbers = numbers && (row[place].is_number() || row[place].is_null());
    }
    for (const std::string& cell : cells) {
      const auto characters =
          std::ranges::count_if(cell, [](char it) { return (it & 0xC0) != 0x80; });
      width = std::max<std::size_t>(width, characters);
    }
    for (std::size_t line = 0; line < lines.size(); ++line) {
      lines[line] += numbers ? fmt::format("{:>{}}  ", cells[line], width)
                             : fmt::format("{:<{}}  ", cells[line], width);
    }
  }
  std::string table;
  for (const std::string& line : lines) table += boost::trim_right_copy(line) + '\n';
  return table;
}

std::string objects_table(const Json& objects) {
  constexpr std::size_t most_rows = 64;
  Names header;
  for (const auto& [name, first] : objects.front().items()) {
    const std::string& key = name;
    const auto is_used = [&](const Json& it) { return !it[key].is_null() && !it[key].is_object(); };
    if (std::ranges::any_of(objects, is_used)) header.push_back(key);
  }
  std::vector<Row> rows(std::min(objects.size(), most_rows));
  for (std::size_t place = 0; place < rows.size(); ++place) {
    for (const std::string& name : header) rows[place].push_back(objects[place][name]);
  }
  const std::size_t hidden = objects.size() - rows.size();
  return text_table(header, rows) +
         (hidden == 0
              ? ""
              : fmt::format("... and {} more; --format json has them all\n", with_commas(hidden)));
}

}  // namespace mpesim
