#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/reproduce/papers.h"
#include "sim/sweep/sweep.h"

namespace mpesim {
namespace {

using Basis = Claim::Basis;

/// The paper's best point for one node count.
struct BestPoint {
  int nodes;
  int size;
  int busy;
  int ap_ns;
  int apoc_ns;
  double speedup;
};

constexpr std::array<BestPoint, 4> table2{{{4, 4, 32, 210, 190, 1.105},
                                           {8, 4, 32, 290, 230, 1.261},
                                           {16, 4, 128, 690, 550, 1.255},
                                           {32, 4, 128, 1010, 710, 1.423}}};

struct PublishedOrder {
  std::string_view figure;  // The name of its case in the config.
  std::string_view order;
};

constexpr std::array<PublishedOrder, 3> orders{{{"Figure 9", "0 5 6 7 1 2 3 4"},
                                                {"Figure 12", "0 5 6 7 3 4 2 1"},
                                                {"Figure 17", "5 6 7 0 1 2 4 3"}}};

constexpr double peak_over_pipelined = 4.113;

/// The row with the highest speed-up among those that have all of `keys`.
Json best_with(const Json& rows, const Json& keys) {
  Json best{{"speedup", nullptr}};
  for (const Json& row : rows) {
    bool matches = true;
    for (const auto& [name, value] : keys.items()) matches = matches && row[name] == value;
    if (matches && row["speedup"] > best["speedup"]) best = row;
  }
  return best;
}

std::string place_text(const Json& size, const Json& busy) {
  return fmt::format("{} B, busy {} B", dump(size), dump(busy));
}

void add_times(std::vector<Claim>& claims, const Json& rows, std::string_view calibration) {
  for (const BestPoint& point : table2) {
    for (const auto& [algorithm, time] : {std::pair("ap", point.ap_ns), {"apoc", point.apoc_ns}}) {
      const Json keys{{"nodes", point.nodes},
                      {"busy.1", point.busy},
                      {"broadcast.size", point.size},
                      {"broadcast.algorithm", algorithm}};
      claims.push_back(
          {fmt::format("Table 2{}: {}, {} nodes (ns)", calibration, algorithm, point.nodes),
           Basis::fitted, time, best_with(rows, keys)["time_ns"]});
    }
  }
}

void add_best_points(std::vector<Claim>& claims, const Json& rows) {
  for (const BestPoint& point : table2) {
    Json best = best_with(rows, {{"nodes", point.nodes}});
    // The paper gives three decimals.
    const Json speedup = best["speedup"].is_null()
                             ? Json()
                             : Json(std::round(best["speedup"].get<double>() * 1000) / 1000);
    claims.push_back({fmt::format("Best speed-up, {} nodes", point.nodes), Basis::fitted,
                      point.speedup, speedup});
    claims.push_back({fmt::format("Where it is best, {} nodes", point.nodes), Basis::fitted,
                      place_text(point.size, point.busy),
                      place_text(best["broadcast.size"], best["busy.1"])});
  }
}

void add_orders(std::vector<Claim>& claims, const RunOptions& options) {
  const Experiment experiment = shipped_experiment("paper_orders");
  for (std::uint64_t index = 0; index < experiment.points(); ++index) {
    Json run = run_for_explanation(experiment, options, index);
    const std::string figure = text_of(run["keys"]["case"]);
    claims.push_back({figure + ": order", Basis::fitted,
                      std::ranges::find(orders, figure, &PublishedOrder::figure)->order,
                      fmt::format("{}", fmt::join(run["order"].get<std::vector<int>>(), " "))});
  }
}

/// Table 2 fixes the sum of `sync` and `issue`, and the speed-up over `pipelined` needs each.
std::string note_on_splits(const RunOptions& options) {
  constexpr int sum = 4;
  std::string note =
      "The speed-up over pipelined depends on how the fit is split between sync and issue, which\n"
      "Table 2 leaves open. Ours is the nearest to the paper's, so that figure is not held out:";
  for (int sync = 0; sync < sum; ++sync) {
    const auto rows_with = [&](const std::string& config, const std::string& set) {
      const std::string timing = fmt::format("timing={{sync: {}, issue: {}}}", sync, sum - sync);
      return run_for_rows(shipped_experiment(config, {timing, set}), options);
    };
    std::vector<Claim> times;
    add_times(times, rows_with("ap_vs_apoc", "sweep.broadcast.size=[4]"), "");
    const Json chain =
        best_with(rows_with("ap_vs_pipelined", "sweep.broadcast.size=[64]"), {{"nodes", 32}});
    note += fmt::format("\n  sync {}, issue {}: {} of Table 2's {} times, and a speed-up of {:.3f}",
                        sync, sum - sync, std::ranges::count_if(times, &Claim::holds), times.size(),
                        chain.at("speedup").get<double>());
  }
  return note;
}

Reproduction reproduce_park(const RunOptions& options) {
  const auto rows_of = [&](const std::string& name) {
    return run_for_rows(shipped_experiment(name), options);
  };
  Reproduction found;
  const Json grid = rows_of("ap_vs_apoc");
  add_times(found.claims, grid, "");
  add_times(found.claims, rows_of("ap_vs_apoc_other_fit"), ", other fit");
  add_best_points(found.claims, grid);
  add_orders(found.claims, options);

  const Json chains = rows_of("ap_vs_pipelined");
  found.claims.push_back({"AP over pipelined, 32 nodes, 64 B", Basis::fitted, peak_over_pipelined,
                          best_with(chains, {{"nodes", 32}, {"broadcast.size", 64}})["speedup"],
                          0.01});
  Json peak = best_with(chains, Json::object());
  found.notes = {
      "None of these figures is held out. The paper gives no latencies, and ours are fitted to "
      "Table 2,\nwhose rows also say where the speed-up is best. The rule for the order was "
      "written "
      "from those\nthree figures. They show that the model is the paper's, and do not validate it.",
      note_on_splits(options),
      fmt::format("The paper calls {} the peak over pipelined. Here the peak is {:.3f}, at {} "
                  "nodes and {} B.",
                  peak_over_pipelined, peak["speedup"].get<double>(), dump(peak["nodes"]),
                  dump(peak["broadcast.size"])),
      fmt::format(
          "With registered forwarding (timing.forward: 1), the best speed-up is {:.3f}.",
          best_with(rows_of("ap_vs_apoc_registered"), Json::object())["speedup"].get<double>())};
  return found;
}

constexpr std::array<std::string_view, 1> park_figures{"ap_vs_apoc"};

}  // namespace

extern const Paper park2019{"park2019",
                            "Jongsu Park, \"Efficient Pipelined Broadcast with Monitoring "
                            "Processing Node Status on a Multi-Core Processor\", 2019",
                            Paper::Part::engines, reproduce_park, park_figures};

}  // namespace mpesim
