#include "sim/config/keys/schema.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

namespace mpesim {
namespace {

Json closed_map() { return {{"type", {"object", "null"}}, {"additionalProperties", false}}; }

/// Lets `map` have the key `name`, in which `*` stands for what matches `entry`.
void allow(Json& map, const std::string& name, const Json& schema, std::string_view entry = "") {
  if (name.find('*') == std::string::npos) {
    map["properties"][name] = schema;
    return;
  }
  const std::string escaped = boost::replace_all_copy(name, ".", "\\.");
  map["patternProperties"]["^" + boost::replace_all_copy(escaped, "*", entry) + "$"] = schema;
}

/// An entry that holds keys is a number.
std::string_view entries_of(const KeyTable& keys, const std::string& name) {
  return name.ends_with('*') && !keys.find(name)->holds_keys ? ".+" : "[0-9]+";
}

std::string definition_of(const std::string& name) {
  return boost::replace_all_copy(name, "*", "entry");
}
Json reference_to(const std::string& name) {
  return {{"$ref", "#/definitions/" + definition_of(name)}};
}

/// Adds `name`, with its every outer section. It may be typed at any of their levels, with dots.
void define(const KeyTable& keys, Json& definitions, Names& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
  for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
    const std::string outer = name.substr(0, dot);
    const std::string own = definition_of(outer);
    if (!definitions.contains(own)) definitions[own] = closed_map();
    define(keys, definitions, names, outer);
    allow(definitions[own], name.substr(dot + 1), reference_to(name), entries_of(keys, name));
  }
}

std::string meaning_of(const Key& key) {
  if (key.use.when.empty()) return key.summary;
  return fmt::format("{}. It is used only {}", key.summary, key.use.when);
}

Json range_schema() {
  Json range = closed_map();
  for (const char* part : {"from", "to", "step", "times"})
    allow(range, part, {{"type", {"number", "string"}}});
  range["required"] = {"from", "to"};
  return range;
}

}  // namespace

Json config_schema(const KeyTable& keys) {
  Json definitions = Json::object();
  Names names;
  for (const Section& section : keys.sections()) {
    for (const Key& key : section.keys) define(keys, definitions, names, key.name);
    for (const Key& key : section.keys) {
      Json& definition = definitions[definition_of(key.name)];
      const Json own = Json::parse(key.shape.schema);
      definition = definition.is_null() ? own : Json{{"anyOf", {definition, own}}};
      definition["description"] = fmt::format("{}. Takes {}.", meaning_of(key), key.shape.what);
    }
  }
  for (const SharedLeaf& leaf : keys.defaults())
    definitions[leaf->key.name]["default"] = leaf->spelling.in_config();

  Json config = closed_map();
  Json overrides = closed_map();
  Json sweep = closed_map();
  for (const std::string& name : names) {
    const Json value = reference_to(name);
    const std::string_view entry = entries_of(keys, name);
    allow(config, name, value, entry);
    if (covers("plot", name)) continue;
    allow(overrides, name, value, entry);
    allow(sweep, name,
          {{"anyOf", {Json{{"type", "array"}, {"items", value}}, reference_to("range"), value}}},
          entry);
  }
  definitions["range"] = range_schema();
  allow(overrides, "case", {{"type", {"string", "number"}}});
  definitions["baseline"] = overrides;
  overrides["properties"].erase("case");
  allow(overrides, "baseline", reference_to("baseline"));
  allow(overrides, "baseline.*", Json::object(), ".+");
  definitions["overrides"] = overrides;
  allow(config, "sweep", sweep);
  allow(config, "cases", {{"type", {"array", "null"}}, {"items", reference_to("overrides")}});
  allow(config, "baseline", reference_to("baseline"));

  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "mpesim config"}};
  schema.update(config);
  schema["definitions"] = definitions;
  return schema;
}

std::string key_reference(const KeyTable& keys) {
  std::string page =
      "# Config keys\n\n"
      "`mpesim list keys` prints this page from the table that reads configs. "
      "[config.md](config.md) "
      "explains `sweep`, `cases` and\n`baseline`. A `*` stands for any entry of a map.\n";
  for (const Section& section : keys.sections()) {
    page += fmt::format(
        "\n## {}{}\n\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n", section.name,
        section.role == Section::Role::workload     ? " (a workload)"
        : section.role == Section::Role::background ? " (a workload, or the background of another)"
                                                    : "");
    for (const Key& key : section.keys) {
      page += fmt::format("| `{}` | {} | {} | {} |\n", key.name, key.fallback, key.shape.what,
                          meaning_of(key));
    }
  }
  return page;
}

}  // namespace mpesim
