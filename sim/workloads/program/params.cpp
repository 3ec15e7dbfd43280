#include "sim/workloads/program/params.h"

#include <fmt/core.h>

namespace mpesim {
namespace {

/// A number in its one spelling, so that figures can have it on an axis. All else stays text.
Json cell_of_param(const Field& field) {
  if (field.value.is_list()) {
    Json items = Json::array();
    for (const Field& item : field.items("a list")) items.push_back(cell_of_param(item));
    return items;
  }
  const std::string& text = field.text("a number, an expression, a name or a list");
  try {
    const bool is_negative = text.starts_with('-');
    const Value digits{Value::Kind::scalar, field.value.place, text.substr(is_negative ? 1 : 0)};
    const auto size = type::whole(0, INT64_MAX, Quantity::bytes).read({digits, field.key}).value;
    return is_negative ? Json(-static_cast<std::int64_t>(size)) : Json(size);
  } catch (const BadInput&) {
    return text;
  }
}

}  // namespace

const Value* Params::stood_for_by(const Field& field) {
  if (!field.value.is_scalar() || !is_identifier(field.value.text)) return nullptr;
  const auto found = values_.find(folded(field.value.text));
  if (found == values_.end()) return nullptr;
  used_.insert(found->first);
  return &found->second;
}

std::string Params::text_of(const std::string& name) {
  if (name == "nodes") return std::to_string(nodes);
  const auto found = values_.find(name);
  if (found == values_.end()) {
    Names known{"rank", "nodes"};
    for (const auto& [other, value] : values_) known.push_back(other);
    const std::string why = unknown_name(name, known);
    throw BadExpression(why.ends_with('?') ? why : why + ", or add it to `program.params`");
  }
  if (!found->second.is_scalar()) throw BadExpression(quote(name) + " is a list, and no number");
  used_.insert(name);
  return found->second.text;
}

Expression Params::expression_in(const Field& field) {
  try {
    return {field.text("a number or an expression"), std::bind_front(&Params::text_of, this)};
  } catch (const BadExpression& error) {
    field.refuse(fmt::format("in {}, {}", quote(field.value.text), error.what()));
  }
}

Type<std::string> type::param_name() {
  return {{"a name", schema::text}, [](const Field& field) {
            const std::string name = folded(field.value.text);
            if (!is_identifier(name) || field.value.text.find('-') != std::string::npos)
              field.expected("a name of letters, digits and _, which starts with a letter");
            if (is_reserved(name) || name == "any" || name == "auto" || name == "all")
              field.refuse(quote(name) + " already means something in a program; rename it");
            return Parsed<std::string>{name, {name}};
          }};
}

Type<Value> type::param_value() {
  return {{"a number, an expression, a name or a list", "{}", Quantity::count},
          [](const Field& field) {
            return Parsed<Value>{field.value, {cell_of_param(field)}};
          }};
}

}  // namespace mpesim
