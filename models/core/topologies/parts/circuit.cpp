#include "models/core/topologies/parts/circuit.h"

#include <fmt/format.h>

namespace mpesim::topology_rows {

std::string lone_burst(const BusSettings& /*bus*/, int words) {
  return fmt::format("{} cycle{}, once it has its link", fmt::group_digits(words),
                     words == 1 ? "" : "s");
}

}  // namespace mpesim::topology_rows
