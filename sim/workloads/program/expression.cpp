#include "sim/workloads/program/expression.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "sim/config/values/types.h"
#include "sim/workloads/program/operators.h"

namespace mpesim {
namespace {

/// They bound the recursion and the time of one evaluation, params included.
constexpr std::size_t most_terms = 1000;
constexpr int most_depth = 200;

constexpr auto keywords =
    std::to_array<std::string_view>({"rank", "nodes", "and", "or", "not", "if", "else", "min",
                                     "max", "abs", "true", "false", "any", "all", "auto"});

bool is_word_character(unsigned char it) { return std::isalnum(it) != 0 || it == '_' || it == '.'; }
bool begins_number(std::string_view word) { return word.find_first_of("0123456789.") == 0; }

/// Words, numbers and operators, in lower case. An empty one ends them.
Names words_of(std::string_view text) {
  const auto is_operator = [](std::string_view pair) {
    return std::ranges::count(binary_operators(), pair, &BinaryOperator::name) > 0;
  };
  Names words;
  for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n", at)) < text.size();) {
    const std::string_view rest = text.substr(at);
    const auto word = std::ranges::find_if_not(rest, is_word_character) - rest.begin();
    const std::size_t length = word > 0 ? word : is_operator(rest.substr(0, 2)) ? 2 : 1;
    at += words.emplace_back(boost::to_lower_copy(std::string(rest.substr(0, length)))).size();
  }
  words.emplace_back();
  return words;
}

}  // namespace

/// Recursive descent, with a function for each level of Python's grammar.
class ExpressionParser {
 public:
  ExpressionParser(std::vector<Expression::Term>& terms, std::string_view text,
                   const Expression::Lookup& lookup, int depth)
      : terms_(terms), text_(text), words_(words_of(text)), lookup_(lookup), depth_(depth) {}

  std::size_t whole() {
    const std::size_t term = conditional();
    if (!word().empty()) expected("an operator");
    return term;
  }

 private:
  using Form = Expression::Form;
  using Level = BinaryOperator::Level;

  /// Counts a level of recursion while it lives.
  struct Deeper {
    explicit Deeper(int& counter) : depth(++counter) {
      if (depth > most_depth)
        throw BadExpression("it is nested too deeply, or a param is defined by itself");
    }
    ~Deeper() { --depth; }
    int& depth;
  };

  const std::string& word() const { return words_[next_]; }

  bool take(std::string_view wanted) {
    if (word() != wanted) return false;
    ++next_;
    return true;
  }

  void expect(std::string_view wanted) {
    if (!take(wanted)) expected(quote(wanted));
  }

  [[noreturn]] void expected(std::string_view what) const {
    if (word() == "/") throw BadExpression("/ would give a fraction; divide with //");
    if (word() == "=") throw BadExpression("compare with ==");
    throw BadExpression(fmt::format("expected {}, but found {}{}", what,
                                    word().empty() ? "its end" : quote(word()),
                                    lookalike_hint(text_)));
  }

  std::size_t add(const Expression::Term& term) {
    if (terms_.size() == most_terms)
      throw BadExpression(fmt::format("it is over the limit of {} terms", with_commas(most_terms)));
    terms_.push_back(term);
    return terms_.size() - 1;
  }

  std::size_t constant(std::int64_t number) { return add({.number = number}); }

  std::size_t operate(Expression::Operator apply, std::size_t first, std::size_t second) {
    return add({Form::operation, 0, apply, first, second});
  }

  std::size_t operate(std::string_view name, std::size_t first, std::size_t second) {
    return operate(named(binary_operators(), name).apply, first, second);
  }

  bool is_at(Level level) const {
    return std::ranges::any_of(binary_operators(), [&](const BinaryOperator& it) {
      return it.level == level && it.name == word();
    });
  }

  const BinaryOperator* take_operator(Level level) {
    for (const BinaryOperator& it : binary_operators()) {
      if (it.level == level && take(it.name)) return &it;
    }
    return nullptr;
  }

  std::size_t conditional() {
    const Deeper deeper(depth_);
    const std::size_t chosen = disjunction();
    if (!take("if")) return chosen;
    const std::size_t condition = disjunction();
    expect("else");
    return add(
        {.form = Form::choice, .first = chosen, .second = conditional(), .condition = condition});
  }

  std::size_t disjunction() {
    std::size_t term = conjunction();
    while (take("or")) term = add({.form = Form::either, .first = term, .second = conjunction()});
    return term;
  }

  std::size_t conjunction() {
    std::size_t term = negation();
    while (take("and")) term = add({.form = Form::both, .first = term, .second = negation()});
    return term;
  }

  std::size_t negation() {
    if (!take("not")) return comparison();
    const Deeper deeper(depth_);
    const std::size_t term = negation();
    return operate("==", term, constant(0));
  }

  /// `a < b < c` means `a < b and b < c`.
  std::size_t comparison() {
    std::size_t left = binary(Level::bit_or);
    std::optional<std::size_t> all;
    while (const BinaryOperator* compare = take_operator(Level::comparison)) {
      const std::size_t start = next_;
      const std::size_t right = binary(Level::bit_or);
      const std::size_t holds = operate(compare->apply, left, right);
      all = all ? add({.form = Form::both, .first = *all, .second = holds}) : holds;
      if (!is_at(Level::comparison)) break;
      next_ =
          start;  // Each use of an operand has its own terms, so that the limit counts them all.
      left = binary(Level::bit_or);
    }
    return all.value_or(left);
  }

  std::size_t binary(Level level) {
    if (level == Level::power) return unary();
    const auto tighter = static_cast<Level>(level + 1);
    std::size_t term = binary(tighter);
    while (const BinaryOperator* it = take_operator(level))
      term = operate(it->apply, term, binary(tighter));
    return term;
  }

  std::size_t unary() {
    const Deeper deeper(depth_);
    for (const auto& [sign, base, name] :
         {std::tuple("+", 0, "+"), {"-", 0, "-"}, {"~", -1, "^"}}) {
      if (!take(sign)) continue;
      const std::size_t first = constant(base);
      return operate(name, first, unary());
    }
    const std::size_t term = atom();
    return take("**") ? operate("**", term, unary()) : term;
  }

  std::size_t atom() {
    if (take("(")) {
      const std::size_t term = conditional();
      expect(")");
      return term;
    }
    if (begins_number(word())) return number();
    if (take("rank")) return add({Form::rank});
    if (take("true")) return constant(1);
    if (take("false")) return constant(0);
    if (take("min")) return fold([](std::int64_t a, std::int64_t b) { return std::min(a, b); });
    if (take("max")) return fold([](std::int64_t a, std::int64_t b) { return std::max(a, b); });
    if (take("abs")) return magnitude();
    if (!is_identifier(word()) || (is_reserved(word()) && word() != "nodes"))
      expected("a number or a name");
    const std::string meaning = lookup_(words_[next_++]);
    return ExpressionParser(terms_, meaning, lookup_, depth_).whole();
  }

  /// As a key would take it, with a unit of size or without.
  std::size_t number() {
    std::string typed = words_[next_++];
    if (is_identifier(word()) && !is_reserved(word())) typed += ' ' + words_[next_++];
    static const Place nowhere{std::make_shared<Source>()};
    const Value value{Value::Kind::scalar, nowhere, typed};
    try {
      return constant(type::whole(0, INT64_MAX, Quantity::bytes).read({value, ""}).value);
    } catch (const BadInput&) {
      throw BadExpression(quote(typed) + " is no whole number, such as 8, 1e3 or 2 KiB");
    }
  }

  std::size_t fold(Expression::Operator apply) {
    expect("(");
    std::size_t term = conditional();
    expect(",");
    do {
      term = operate(apply, term, conditional());
    } while (take(","));
    expect(")");
    return term;
  }

  std::size_t magnitude() {
    if (word() != "(") expected("\"(\"");
    const std::size_t term = atom();
    return operate(
        [](std::int64_t a, std::int64_t /*unused*/) {
          return a < 0 ? named(binary_operators(), "-").apply(0, a) : a;
        },
        term, constant(0));
  }

  std::vector<Expression::Term>& terms_;
  std::string_view text_;
  Names words_;
  std::size_t next_ = 0;
  const Expression::Lookup& lookup_;
  int depth_;
};

Expression::Expression(std::string_view text, const Lookup& lookup) {
  ExpressionParser(terms_, text, lookup, 0).whole();
}

bool Expression::depends_on_rank() const {
  return std::ranges::count(terms_, Form::rank, &Term::form) > 0;
}

std::int64_t Expression::value_of(std::size_t term, std::int64_t rank) const {
  const Term& it = terms_[term];
  if (it.form == Form::number) return it.number;
  if (it.form == Form::rank) return rank;
  if (it.form == Form::choice)
    return value_of(value_of(it.condition, rank) != 0 ? it.first : it.second, rank);

  const std::int64_t first = value_of(it.first, rank);
  if (it.form == Form::operation) return it.apply(first, value_of(it.second, rank));
  const bool is_settled = (first != 0) == (it.form == Form::either);
  return is_settled ? first : value_of(it.second, rank);
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !begins_number(text) && text.find('.') == std::string_view::npos &&
         std::ranges::all_of(text, is_word_character);
}

bool is_reserved(std::string_view name) { return std::ranges::count(keywords, name) > 0; }

}  // namespace mpesim
