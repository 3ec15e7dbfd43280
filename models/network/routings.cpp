#include "models/network/routings.h"

#include "models/network/routing/dimension_order.h"
#include "models/network/routing/min_adaptive.h"
#include "models/network/routing/negative_first.h"
#include "models/network/routing/north_last.h"
#include "models/network/routing/o1turn.h"
#include "models/network/routing/odd_even.h"
#include "models/network/routing/shortest.h"
#include "models/network/routing/turn_model.h"
#include "models/network/routing/up_down.h"
#include "models/network/routing/valiant.h"
#include "models/network/routing/west_first.h"
#include "models/network/routing/wrap_classes.h"
#include "models/network/routing/yx.h"

namespace mpesim {

std::span<const RoutingKind> routings() {
  using namespace routing_rows;
  static constexpr std::array table{
      dimension_order, yx,     wrap_classes, west_first,   north_last, negative_first, odd_even,
      turn_model,      o1turn, valiant,      min_adaptive, up_down,    shortest,
  };
  return table;
}

const RoutingKind& default_routing(const RouterGraph& graph) {
  return graph.lattice && graph.is_intact() ? routing_rows::dimension_order : routing_rows::up_down;
}

}  // namespace mpesim
