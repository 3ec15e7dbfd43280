#include <fmt/core.h>

#include "sim/reproduce/rows.h"

namespace mpesim {
namespace {

void add_placements(std::vector<Claim>& claims, const Rows& rows) {
  std::vector<double> gains;
  for (const auto& [name, gain] : {std::pair("free core", 1.080),
                                   {"beside 1 other", 1.061},
                                   {"beside 2 others", 1.021},
                                   {"beside 2 own", 1.024},
                                   {"one on each own core", 1.028}}) {
    gains.push_back(rows.at({{"case", name}}, "speedup"));
    claims.push_back(within(0.02, {fmt::format("Table 1: {}, speed-up", name), Claim::Basis::fitted,
                                   gain, gains.back()}));
  }
  const auto [least, most] = std::ranges::minmax(std::span(gains).subspan(2));
  claims.push_back(statement("Free core > beside 1 other > the rest > no CPU",
                             gains[0] > gains[1] && gains[1] > most && least > 1,
                             Claim::Basis::fitted));
}

Reproduction reproduce_gummadi(const RunOptions& options) {
  Reproduction found;
  add_placements(found.claims, Rows(options, "gummadi2011"));

  const Rows growth(options, "gummadi2011_growth");
  const auto saved = [&](int packets, int size) {
    return percent_saved(
        growth.at({{"case", fmt::format("{} packets", packets)}, {"packets.size", size}},
                  "speedup"),
        1);
  };
  for (const auto& [packets, percent] : {std::pair(600, 13.5), {1500, 16.3}}) {
    found.claims.push_back(within(2.5, {fmt::format("Time saved, {} packets (%)", packets),
                                        Claim::Basis::fitted, percent, saved(packets, 1280)}));
  }
  found.claims.push_back(
      statement("1500 packets save more than 600", saved(1500, 1280) > saved(600, 1280)));
  found.notes = {
      "This is weak evidence: four parameters are fitted to the five ratios of Table 1, and the "
      "paper\n"
      "gives no absolute time. The order of its last three rows, which span 0.007, is not checked.",
      fmt::format("The packet size of the two savings is not stated. We chose 1280 bytes because "
                  "it fits; with\n"
                  "512 bytes they are {:.1f}% and {:.1f}%.",
                  saved(600, 512), saved(1500, 512))};
  return found;
}

constexpr std::array<std::string_view, 4> gummadi_figures{
    "gummadi2011_static", "gummadi2011_release", "gummadi2011", "gummadi2011_growth"};

}  // namespace

extern const Paper gummadi2011{
    "gummadi2011",
    "Sudhakar Gummadi and Radhakrishnan Shanmugasundaram, \"Dynamic Allocation of CPUs in "
    "Multicore Processor for Performance Improvement in Network Security Applications\", 2011",
    Paper::Part::cores, reproduce_gummadi, gummadi_figures};

}  // namespace mpesim
