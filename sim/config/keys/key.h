#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/config/keys/point.h"

namespace mpesim {

struct KeyText {
  std::string name;      ///< Dotted. A part `*` stands for any entry of a map.
  std::string fallback;  ///< The default, as it would be typed; empty if there is none.
  std::string label;     ///< For an axis of a figure. `{}` stands for the entry.
  std::string summary;
};

/// Which points a key has a say in. Unless it is given, that is all that have its section.
struct Use {
  std::string_view when;  ///< It ends the sentence "It is used only ...".
  bool (*by)(const Point&) = nullptr;
  /// In place of that, for a key with a `*` whose entries differ in this.
  bool (*by_entry)(const Point&, const std::string& entry) = nullptr;
};

/// A key's default where another `key` has `given` for its value, or any if that is empty.
struct OtherDefault {
  std::string_view value;
  std::string_view key;
  std::string_view given;
};

/// One row of the table that feeds parsing, help, the schema and the reference page.
struct Key : KeyText {
  Shape shape;
  Use use;
  std::function<Setting(const Field&)> read;
  /// For a name with a `*`: the one spelling of an entry's name.
  std::function<std::string(const Field&)> read_entry;
  /// Whoever owns that other key applies it.
  std::optional<OtherDefault> other_default;
};

/// A key that sets a field of `Part`: the point, its machine, or a section's own settings.
template <class Part>
struct KeyOf : Key {
  template <class T>
  KeyOf(KeyText text, const Type<T>& type, std::type_identity_t<void (*)(Part&, const T&)> set,
        Use use = {})
      : Key{std::move(text), type.shape, use} {
    read = [parse = type.read, set](const Field& field) {
      Parsed<T> parsed = parse(field);
      Setting setting{std::move(parsed.spelling)};
      if (set == nullptr) return setting;
      setting.apply = [set, value = std::move(parsed.value)](Point& it) { set(part(it), value); };
      return setting;
    };
  }

  /// A key for each entry of a map.
  template <class Entry, class T>
  KeyOf(KeyText text, const Type<Entry>& entry, const Type<T>& type,
        std::type_identity_t<void (*)(Part&, const Entry&, const T&)> set, Use use = {})
      : KeyOf(std::move(text), type, nullptr, use) {
    read_entry = [parse = entry.read](const Field& field) {
      return text_of(parse(field).spelling.cell);
    };
    if (set == nullptr) return;
    read = [entry, type, set, pattern = name](const Field& field) {
      const Value name{Value::Kind::scalar, field.value.place, entry_in(field.key, pattern)};
      Parsed<T> parsed = type.read(field);
      return Setting{std::move(parsed.spelling),
                     [set, which = entry.read({name, field.key}).value,
                      value = std::move(parsed.value)](Point& it) { set(part(it), which, value); }};
    };
  }

 private:
  static Part& part(Point& point) {
    if constexpr (std::is_same_v<Part, Point>) {
      return point;
    } else if constexpr (std::is_same_v<Part, Machine>) {
      return point.machine;
    } else {
      return point.settings.of<Part>();
    }
  }
};

template <class Part>
std::vector<Key> keys_of(std::initializer_list<KeyOf<Part>> keys) {
  return {keys.begin(), keys.end()};
}

/// Keys that belong together, and the rules that hold between them.
struct Section {
  enum class Role : std::uint8_t {
    always,      ///< Its defaults hold for every point.
    optional,    ///< It has no effect unless the config mentions it.
    workload,    ///< A config has exactly one.
    background,  ///< Runs beside the workload, or is the workload if there is no other.
  };

  std::string name;  ///< The first part of its keys, if it is not `always`.
  Role role;
  std::vector<Key> keys;
  /// Refuses a point that cannot be run, and fills in what follows from its keys.
  std::function<void(Point&)> complete;
};

}  // namespace mpesim
