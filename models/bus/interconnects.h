#pragma once

#include <memory>

#include "models/core/topology.h"

namespace mpesim {

class Interconnect;
struct Context;

InterconnectKind interconnect_for(const BusSettings& bus);

std::unique_ptr<Interconnect> make_interconnect(InterconnectKind kind, Context& context, int nodes);

}  // namespace mpesim
