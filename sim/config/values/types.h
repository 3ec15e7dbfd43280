// The kinds of value that keys take. Each knows how to read itself, and how to describe itself.

#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "models/core/named.h"
#include "models/core/units.h"
#include "sim/common/json.h"
#include "sim/config/values/shape.h"

namespace mpesim {

/// A file that a config names, of which a results folder keeps a copy.
struct Attachment {
  std::string path;  ///< As it was typed.
  SharedSource source;
};

/// Reads the file that `field` names by `path`.
Attachment attach(const Field& field, const std::string& path, std::size_t most_mib);

/// A value in its one spelling.
struct Spelling {
  Json cell;     ///< In results.
  Json written;  ///< In a config, where that differs from the cell.
  std::vector<Attachment> attachments;

  const Json& in_config() const { return written.is_null() ? cell : written; }
};

template <class T>
struct Parsed {
  T value;
  Spelling spelling;
};

template <class T>
struct Type {
  Shape shape;
  std::function<Parsed<T>(const Field&)> read;
};

namespace type {

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

Type<std::uint64_t> whole(std::uint64_t least, std::uint64_t most = unlimited,
                          Quantity quantity = Quantity::count);
Type<int> count(int least, int most);
Type<Bytes> bytes(std::uint64_t least, std::uint64_t most = unlimited);
Type<Cycles> cycles(std::uint64_t least);
Type<double> real(double least, double most);
Type<double> hertz();
Type<NodeId> node();
Type<bool> flag();
Type<std::string> text();
Type<std::string> choice(const Names& names);

/// Gives what `inner` reads to `convert`, which may refuse it.
template <class T, class Convert>
auto mapped(Type<T> inner, Convert convert) {
  using Result = std::invoke_result_t<Convert, T, const Field&>;
  return Type<Result>{
      inner.shape, [read = inner.read, convert](const Field& field) {
        Parsed<T> parsed = read(field);
        return Parsed<Result>{convert(std::move(parsed.value), field), std::move(parsed.spelling)};
      }};
}

/// The row of `table` that the value names.
template <class Table>
auto row_of(const Table& table) {
  return mapped(choice(names_in(table)),
                [rows = std::span(table)](const std::string& name, const Field& /*field*/) {
                  return &named(rows, name);
                });
}

/// `word`, such as `auto`, which reads as nothing; or else an `inner`.
template <class T>
Type<std::optional<T>> word_or(const std::string& word, Type<T> inner) {
  const Shape shape{word + ", or " + inner.shape.what,
                    schema::any_of(schema::one_of({word}), inner.shape.schema),
                    inner.shape.quantity};
  return {shape, [=](const Field& field) -> Parsed<std::optional<T>> {
            const std::string typed = folded(field.text(shape.what));
            if (typed == word) return {std::nullopt, {word}};
            if (typed.find_first_of("0123456789") == std::string::npos) field.expected(shape.what);
            Parsed<T> parsed = inner.read(field);
            return {std::move(parsed.value), std::move(parsed.spelling)};
          }};
}

template <class T>
Parsed<std::vector<T>> read_each(const Type<T>& item, const std::vector<Field>& fields) {
  Parsed<std::vector<T>> all{{}, {Json::array(), Json::array()}};
  for (const Field& field : fields) {
    Parsed<T> one = item.read(field);
    all.value.push_back(std::move(one.value));
    all.spelling.cell.push_back(one.spelling.cell);
    all.spelling.written.push_back(one.spelling.in_config());
    for (Attachment& file : one.spelling.attachments)
      all.spelling.attachments.push_back(std::move(file));
  }
  return all;
}

template <class T>
Type<std::vector<T>> list(const std::string& what, Type<T> item) {
  return {{what, schema::list_of(item.shape.schema)},
          [=](const Field& field) { return read_each(item, field.items(what)); }};
}

/// A list, for which a lone item may stand.
template <class T>
Type<std::vector<T>> one_or_more(Type<T> item) {
  return {{item.shape.what + ", or a list of them",
           schema::any_of(item.shape.schema, schema::list_of(item.shape.schema))},
          [=](const Field& field) { return read_each(item, field.one_or_more()); }};
}

}  // namespace type

/// Reads a map with a fixed set of keys, and collects its one spelling.
class Record {
 public:
  Record(const Field& field, const Names& keys);

  std::optional<Field> find(const std::string& key) const;
  Field at(const std::string& key) const;

  template <class T>
  T required(const std::string& key, const Type<T>& type) {
    Parsed<T> parsed = type.read(at(key));
    spelling.cell[key] = parsed.spelling.cell;
    spelling.written[key] = parsed.spelling.in_config();
    return std::move(parsed.value);
  }

  template <class T>
  std::optional<T> optional(const std::string& key, const Type<T>& type) {
    return find(key) ? std::optional<T>(required(key, type)) : std::nullopt;
  }

  Spelling spelling{Json::object(), Json::object()};

 private:
  Field field_;
  std::vector<std::pair<std::string, const Value*>> values_;
};

}  // namespace mpesim
