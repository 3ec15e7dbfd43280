#include "sim/config/sweep/axis.h"

#include <fmt/core.h>

#include <cmath>

namespace mpesim {
namespace {

/// Lets `to` be reached although a fraction such as 0.1 has no exact binary form.
constexpr double range_slack = 1e-9;

[[noreturn]] void refuse_long_range(const Field& field) {
  field.refuse(fmt::format("the range is over the limit of {} points; take larger steps",
                           with_commas(max_points)));
}

}  // namespace

Axis::Axis(const KeyTable& keys, KeyName key, const Value& values)
    : keys_(&keys), key_(std::move(key)), place_(values.place) {
  const Field field{values, key_.name};
  if (values.is_map() && key_.key != nullptr && key_.key->shape.quantity != Quantity::none) {
    read_range(field);
    return;
  }
  const std::string_view what = "a list of values to sweep";
  if (values.is_map() && key_.holds_keys && !values.entries.empty()) {
    field.expected(what, fmt::format("to sweep one key, write `{}.{}: [...]`", key_.name,
                                     values.entries.front().key.text));
  }
  if (values.is_map() || values.is_null()) field.expected(what);
  for (const Field& item : field.one_or_more())
    listed_.push_back(read_override(*keys_, key_, item.value));
  if (listed_.empty()) field.refuse("the list is empty, so there is nothing to run; add a value");
}

Axis::Axis(const KeyTable& keys, const Assignment& value)
    : keys_(&keys), key_(*keys.find(value.name)), place_(value.place), listed_{value} {}

void Axis::read_range(const Field& field) {
  const Record range(field, {"from", "to", "step", "times"});
  if (range.find("step").has_value() == range.find("times").has_value()) {
    field.refuse("a range needs `from`, `to`, and either `step` or `times`");
  }
  const auto end_at = [&](const Field& end) {
    Assignment value = read_override(*keys_, key_, end.value);
    if (!value.cell().is_number()) end.expected("a number");
    return value;
  };
  const Assignment first = end_at(range.at("from"));
  const Assignment last = end_at(range.at("to"));
  const Json from = first.cell();
  const Json to = last.cell();
  if (to < from) field.refuse("`to` is below `from`; swap them, or list the values");
  if (const auto times = range.find("times")) {
    list_multiples(from, to, *times);
    return;
  }

  const Field step = range.at("step");
  const Quantity quantity = key_.key->shape.quantity;
  const std::string_view what = "a step above zero, in the key's own units";
  const bool is_real = quantity == Quantity::real || quantity == Quantity::hertz;
  const Json size =
      is_real ? Json(read_real(step, quantity, what)) : Json(read_whole(step, quantity, what));
  if (size == 0) step.expected(what);
  const auto whole_steps = [&] {
    return (to.get<std::uint64_t>() - from.get<std::uint64_t>()) / size.get<std::uint64_t>();
  };
  const double steps =
      is_real ? (to.get<double>() - from.get<double>()) / size.get<double>() + range_slack
              : static_cast<double>(whole_steps());
  if (steps >= max_points) refuse_long_range(field);
  listed_ = {first};
  range_ = {from,
            size,
            static_cast<std::uint64_t>(steps) + 1,
            {{"from", first.written()},
             {"to", last.written()},
             {"step", quantity == Quantity::hertz ? Json(dump(size) + " Hz") : size}}};
}

void Axis::list_multiples(const Json& from, const Json& to, const Field& times) {
  const std::string_view what = "a factor of 1.001 or more";
  const double factor = read_real(times, Quantity::real, what);
  if (factor < 1.001) times.expected(what);
  if (from == 0) times.refuse("multiples of 0 go nowhere; start from 1, or use `step`");

  const bool is_whole = from.is_number_integer() && key_.key->shape.quantity != Quantity::real;
  Json previous;
  for (auto value = from.get<double>(); value < 0x1p64;) {
    const Json number =
        is_whole ? Json(static_cast<std::uint64_t>(std::round(value))) : Json(value);
    if (is_whole ? to < number : value > to.get<double>() * (1 + range_slack)) break;
    if (std::exchange(previous, number) != number) listed_.push_back(with_number(number));
    value *= factor;
  }
  if (listed_.empty()) listed_.push_back(with_number(from));
}

Assignment Axis::with_number(const Json& number) const {
  std::string text =
      number.is_number_float() ? fmt::format("{:.12g}", number.get<double>()) : dump(number);
  if (key_.key->shape.quantity == Quantity::hertz) text += " Hz";
  return read_override(*keys_, key_, {Value::Kind::scalar, place_, text});
}

Assignment Axis::at(std::uint64_t index) const {
  if (!range_) return listed_[index];
  const auto& [from, step, size, written] = *range_;
  if (step.is_number_float()) {
    return with_number(from.get<double>() + step.get<double>() * static_cast<double>(index));
  }
  return with_number(from.get<std::uint64_t>() + step.get<std::uint64_t>() * index);
}

void Axis::fix(const Assignment& fixed) {
  if (fixed.name == key_.name) {
    range_.reset();
    listed_ = {fixed};
  } else {
    for (Assignment& value : listed_) value.put(fixed);
  }
}

Json Axis::written() const {
  if (range_) return range_->written;
  Json values = Json::array();
  for (const Assignment& value : listed_) values.push_back(value.written());
  return values;
}

}  // namespace mpesim
