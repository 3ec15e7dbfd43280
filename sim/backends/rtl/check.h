#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "sim/experiment/workload_kind.h"

namespace mpesim {

/// In the order in which mpe_pkg.sv numbers them.
inline constexpr std::array<std::string_view, 4> rtl_algorithms{"ap", "apoc1", "apoc",
                                                                "apoc_eager"};

struct RtlSettings {
  int slots = 4;

  // The check fills these in.
  std::optional<Program> program;        ///< Only for a point that runs on the RTL.
  std::optional<std::string> algorithm;  ///< Of every Bcast of the point, if it has any.
};

inline const RtlSettings& rtl_settings_of(const Point& point) {
  return point.settings.of<RtlSettings>();
}

inline bool runs_on_rtl(const Point& point) { return rtl_settings_of(point).program.has_value(); }

Section rtl_section();

/// Refuses all that the RTL lacks.
void check_rtl(Point& point, const WorkloadKind& workload);

}  // namespace mpesim
