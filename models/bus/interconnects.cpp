#include "models/bus/interconnects.h"

#include "models/bus/crossbar.h"
#include "models/bus/network.h"
#include "models/bus/shared_bus.h"

namespace mpesim {

InterconnectKind interconnect_for(const BusSettings& bus) { return bus.kind().interconnect; }

std::unique_ptr<Interconnect> make_interconnect(InterconnectKind kind, Context& context,
                                                int nodes) {
  switch (kind) {
    case InterconnectKind::bus: return std::make_unique<SharedBus>("bus", context, nodes);
    case InterconnectKind::network: return std::make_unique<Network>("bus", context, nodes);
    case InterconnectKind::crossbar: break;
  }
  return std::make_unique<Crossbar>("bus", context, nodes);
}

}  // namespace mpesim
