#include "models/workload/call.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/collective/collectives.h"
#include "models/core/named.h"

namespace mpesim {
namespace {

std::string listed(const std::vector<NodeId>& group) {
  constexpr std::size_t most_listed = 8;
  std::string text;
  for (std::size_t index = 0; index < std::min(group.size(), most_listed); ++index)
    text += fmt::format("{}{}", index > 0 ? ", " : "", group[index].value);
  return fmt::format("[{}{}]", text, group.size() > most_listed ? ", ..." : "");
}

}  // namespace

std::string describe(const Call& call, bool blocking) {
  const std::string size =
      fmt::format(" of {} byte{}", call.size.value, call.size == Bytes{1} ? "" : "s");
  const int root = call.root_or_first().value;
  std::string text;
  if (call.is_broadcast()) {
    text = fmt::format("{}{} from node {}", blocking ? "Bcast" : "ibcast", size, root);
  } else {
    const Collective& collective = named(collectives(), call.collective);
    text = (blocking ? "" : "i") + call.collective + (collective.sized ? size : "");
    if (collective.rooted) text += fmt::format(" with root {}", root);
  }
  return call.group.empty() ? text : text + " on group " + listed(call.group);
}

}  // namespace mpesim
