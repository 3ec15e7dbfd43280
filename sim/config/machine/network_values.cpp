#include "sim/config/machine/network_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/config/machine/anynet.h"

namespace mpesim::type {
namespace {

constexpr std::size_t most_anynet_mib = 16;

/// Two routers, and up to `most - 2` more numbers.
Type<std::vector<int>> link_numbers(const std::string& what, std::size_t most) {
  const Type<int> number = count(0, max_listed_routers - 1);
  Type<std::vector<int>> numbers = list(what, number);
  numbers.shape.schema =
      fmt::format(R"({{"type": "array", "items": {}, "minItems": 2, "maxItems": {}}})",
                  number.shape.schema, most);
  return mapped(numbers, [=](std::vector<int> all, const Field& field) {
    if (all.size() < 2 || all.size() > most)
      field.refuse(fmt::format("[{}] is not {}", fmt::join(all, ", "), what));
    if (all[0] == all[1])
      field.refuse(fmt::format("a link joins two routers, not router {} to itself", all[0]));
    if (all.size() > 2 && (all[2] < 1 || all[2] > max_link_cycles)) {
      field.refuse(fmt::format("a link takes from 1 to {} cycles, not {}",
                               with_commas(max_link_cycles), all[2]));
    }
    return all;
  });
}

std::shared_ptr<const CustomGraph> graph_of_links(const std::vector<std::vector<int>>& links,
                                                  const Field& field) {
  auto graph = std::make_shared<CustomGraph>();
  std::set<std::pair<int, int>> linked;
  for (const std::vector<int>& link : links) {
    if (!linked.insert(std::minmax(link[0], link[1])).second) {
      field.refuse(
          fmt::format("routers {} and {} are linked twice; a link runs both ways, so keep one",
                      link[0], link[1]));
    }
    const std::optional<int> cycles = link.size() > 2 ? std::optional(link[2]) : std::nullopt;
    graph->links.push_back({link[0], link[1], cycles, cycles});
  }
  return graph;
}

}  // namespace

Type<std::vector<int>> lattice_shape() {
  const Type<int> side = count(1, max_nodes);
  Type<std::vector<int>> sides = list("the routers along each dimension, such as [8, 4]", side);
  sides.shape.schema =
      fmt::format(R"({{"type": "array", "items": {}, "minItems": 1, "maxItems": {}}})",
                  side.shape.schema, max_dimensions);
  return mapped(sides, [](std::vector<int> all, const Field& field) {
    if (all.empty() || all.size() > max_dimensions)
      field.refuse(fmt::format("give from 1 to {} numbers, such as [8, 4]", max_dimensions));
    return all;
  });
}

Type<std::shared_ptr<const CustomGraph>> custom_graph() {
  const auto listed = mapped(
      list("a list of links, such as [[0, 1], [1, 2, 5]], or the path of a BookSim anynet file",
           link_numbers("a link: two routers and perhaps its cycles, such as [0, 1] or [0, 1, 5]",
                        3)),
      graph_of_links);
  return {{listed.shape.what, schema::any_of(listed.shape.schema, schema::text)},
          [listed](const Field& field) -> Parsed<std::shared_ptr<const CustomGraph>> {
            if (!field.value.is_scalar()) return listed.read(field);
            const std::string& path = field.text(listed.shape.what);
            const Attachment file = attach(field, path, most_anynet_mib);
            return {std::make_shared<CustomGraph>(read_anynet(file.source)), {path, {}, {file}}};
          }};
}

Type<std::vector<std::pair<int, int>>> router_pairs() {
  return list("a list of pairs of routers, such as [[0, 1], [5, 9]]",
              mapped(link_numbers("a pair of routers in a list of them, such as [[0, 1]]", 2),
                     [](const std::vector<int>& both, const Field& /*field*/) {
                       return std::pair(both[0], both[1]);
                     }));
}

Type<std::vector<Turn>> turns() {
  constexpr std::array compass{"east", "west", "south", "north"};
  Names names;
  std::vector<Turn> all;
  for (const Port from : {east, west, south, north}) {
    for (const Port to : {east, west, south, north}) {
      if (to == from || to == opposite(from)) continue;
      names.push_back(fmt::format("{}_{}", compass.at(from), compass.at(to)));
      all.push_back({from, to});
    }
  }
  return list("a list of turns, such as [north_west, south_west]",
              mapped(choice(names), [=](const std::string& name, const Field& /*field*/) {
                return all[std::ranges::find(names, name) - names.begin()];
              }));
}

}  // namespace mpesim::type
