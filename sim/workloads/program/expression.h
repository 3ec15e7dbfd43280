#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mpesim {

/// It says what is wrong, but not where.
struct BadExpression : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Integer arithmetic on `rank`, with Python's operators and rules, in 64 bits. It is only data.
class Expression {
 public:
  /// Gives the text that a name other than `rank` stands for, which is an expression in its turn.
  using Lookup = std::function<std::string(const std::string& name)>;

  // Both throw BadExpression.
  Expression(std::string_view text, const Lookup& lookup);
  std::int64_t on(std::int64_t rank) const { return value_of(terms_.size() - 1, rank); }

  bool depends_on_rank() const;

 private:
  friend class ExpressionParser;

  enum class Form : std::uint8_t { number, rank, operation, both, either, choice };
  using Operator = std::int64_t (*)(std::int64_t, std::int64_t);

  /// Its operands are earlier terms.
  struct Term {
    Form form = Form::number;
    std::int64_t number = 0;
    Operator apply = nullptr;
    std::size_t first = 0;
    std::size_t second = 0;
    std::size_t condition = 0;
  };

  std::int64_t value_of(std::size_t term, std::int64_t rank) const;

  std::vector<Term> terms_;
};

/// Whether the text is one name, as an expression spells them.
bool is_identifier(std::string_view text);

/// Whether expressions give this name a meaning of their own.
bool is_reserved(std::string_view name);

}  // namespace mpesim
