#include "sim/workloads/program/request_names.h"

#include <fmt/core.h>

#include <string_view>

#include "sim/workloads/program/expression.h"

namespace mpesim {

RequestNames::Mentions& RequestNames::mentions_of(const Field& name) {
  constexpr std::string_view what = "a request's name, such as `left`";
  const std::string word = folded(name.text(what));
  if (!is_identifier(word)) name.expected(what);
  if (word == "all" || word == "any")
    name.refuse(fmt::format("`{}` is a word of `wait`, so no request has that name", word));
  const auto next = static_cast<RequestId>(first_named_request + names_.size());
  return names_.try_emplace(word, Mentions{next, name}).first->second;
}

RequestId RequestNames::posted(const Field& name) {
  Mentions& mentions = mentions_of(name);
  mentions.is_posted = true;
  return mentions.request;
}

RequestId RequestNames::awaited(const Field& name) { return mentions_of(name).request; }

void RequestNames::check_all_posted() const {
  for (const auto& [name, mentions] : names_) {
    if (mentions.is_posted) continue;
    mentions.first.refuse(
        fmt::format("no operation of this node has `request: {}`; add that to the one to wait for, "
                    "or write `wait: all`",
                    name));
  }
}

}  // namespace mpesim
