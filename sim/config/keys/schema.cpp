#include "sim/config/keys/schema.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

namespace mpesim {
namespace {

Json closed_map() { return {{"type", {"object", "null"}}, {"additionalProperties", false}}; }

/// Lets `map` have the key `name`, in which `*` stands for any entry.
void allow(Json& map, const std::string& name, const Json& schema) {
  if (!name.ends_with('*')) {
    map["properties"][name] = schema;
    return;
  }
  const std::string prefix = boost::replace_all_copy(name.substr(0, name.size() - 1), ".", "\\.");
  map["patternProperties"]["^" + prefix + ".+$"] = schema;
}

std::string definition_of(const std::string& name) {
  return boost::replace_all_copy(name, "*", "entry");
}
Json reference_to(const std::string& name) {
  return {{"$ref", "#/definitions/" + definition_of(name)}};
}

/// Adds `name`, with its every outer section. It may be typed at any of their levels, with dots.
void define(Json& definitions, Names& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
  for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
    const std::string outer = name.substr(0, dot);
    if (!definitions.contains(outer)) definitions[outer] = closed_map();
    define(definitions, names, outer);
    allow(definitions[outer], name.substr(dot + 1), reference_to(name));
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
    for (const Key& key : section.keys) define(definitions, names, key.name);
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
    allow(config, name, value);
    if (covers("plot", name)) continue;
    allow(overrides, name, value);
    allow(sweep, name,
          {{"anyOf", {Json{{"type", "array"}, {"items", value}}, reference_to("range"), value}}});
  }
  definitions["range"] = range_schema();
  definitions["overrides"] = overrides;
  allow(config, "sweep", sweep);
  allow(config, "cases", {{"type", {"array", "null"}}, {"items", reference_to("overrides")}});
  allow(config, "baseline", reference_to("overrides"));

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
