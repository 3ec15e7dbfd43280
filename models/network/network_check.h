// What a network must meet before it runs. Each check throws BadNetwork.
#pragma once

#include <span>
#include <string_view>
#include <utility>

#include "models/network/routes.h"

namespace mpesim {

/// The routers' buffers must fit in the host's memory when they are full.
void check_buffers(const RouterGraph& graph, const RouterSettings& router);

void check_links_exist(const RouterGraph& graph, std::span<const std::pair<int, int>> links);

/// `key` is what gets the blame.
void check_connected(const RouterGraph& graph, std::string_view key);

/// Every packet must be able to arrive, and unless it is allowed, none to deadlock.
void check_routing(const Routes& routes);

}  // namespace mpesim
