#pragma once

#include <memory>

#include "sim/common/files.h"
#include "sim/common/text.h"
#include "sim/results/tables/table.h"

namespace mpesim {

enum class Format : std::uint8_t { table, csv, json };

/// A writer of every column. A `table` is kept until it is finished; the others are not.
std::unique_ptr<RowSink> make_writer(Format format, const Names& header, const Sink& sink);

void write_rows(Format format, const Names& header, const std::vector<Row>& rows, const Sink& sink);

/// A cell for a terminal: on one line, without control characters, and to six significant digits.
std::string display(const Json& cell);

/// Aligned columns, with numbers to the right.
std::string text_table(const Names& header, const std::vector<Row>& rows);

/// The first of a list of objects as such a table, without the columns that are always empty.
std::string objects_table(const Json& objects);

}  // namespace mpesim
