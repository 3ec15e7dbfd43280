#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "sim/backends/rtl/synthesis.h"
#include "sim/cli/commands.h"
#include "sim/cli/request.h"
#include "sim/config/sweep/shipped.h"
#include "sim/results/folder/figures.h"
#include "sim/results/folder/folder_lock.h"
#include "sim/sweep/host_catalogue.h"
#include "sim/sweep/sweep.h"
#include "sim/system/console.h"
#include "sim/system/disk.h"

namespace mpesim {
namespace {

using DesignCosts = std::map<Design, DesignCost>;

/// The paper's machine.
Design published_design(const std::string& algorithm, const Design& like) {
  const Names sets{"nodes=4",
                   "model=rtl",
                   "timing.forward=1",
                   "broadcast.size=4",
                   "broadcast.algorithm=" + algorithm,
                   fmt::format("rtl.slots={}", like.slots)};
  return Design::of(Config(read_study(host_catalogue().keys(), empty_config(), {sets})).point(0));
}

/// Park (2019), section 5 and Table 3.
std::string beside_the_paper(const DesignCost& two_bits, const DesignCost& one_bit) {
  constexpr double mpe = 2288.1;
  constexpr double mpe_of_one_bit = 2108.4;
  constexpr double bus = 2526.4;
  constexpr double cores_and_memories = 433975.06 - 4 * mpe - bus;
  const auto column = [&](double engine, double smaller, double crossbar) {
    const auto gates = [](double count) { return with_commas(std::llround(count)); };
    return Names{
        gates(engine), gates(smaller), fmt::format("{:.1f}%", 100 * (engine / smaller - 1)),
        gates(crossbar),
        fmt::format("{:.1f}%", 400 * engine / (cores_and_memories + 4 * engine + crossbar))};
  };
  const Names figures{"MPE, apoc with 2 status bits", "MPE, apoc1", "Cost of the second bit", "Bus",
                      "MPEs' share of the paper's chip"};
  const Names published = column(mpe, mpe_of_one_bit, bus);
  const Names ours = column(two_bits.mpe.gates, one_bit.mpe.gates, two_bits.bus.gates);
  std::vector<Row> rows;
  for (std::size_t place = 0; place < figures.size(); ++place)
    rows.push_back({figures[place], published[place], ours[place]});
  return text_table({"Four nodes", "Park (2019)", "here"}, rows) +
         "\nThe paper maps another design to TSMC's 0.18 um cells. This one has only NAND gates,\n"
         "inverters and flip-flops, so compare trends and not counts; docs/rtl.md says why.\n";
}

/// The mean speed-up of each design's points. The SystemC model finds it, in the same cycles.
std::map<Design, Json> speedups_of(const Config& as_rtl, const Experiment& as_tlm, int jobs) {
  std::map<Design, std::vector<double>> found;
  const Json rows = as_tlm.has_baseline() ? run_for_rows(as_tlm, {.jobs = jobs}) : Json::array();
  for (std::uint64_t index = 0; index < as_rtl.points(); ++index) {
    std::vector<double>& own = found[Design::of(as_rtl.point(index))];
    if (!rows.empty() && !rows[index]["speedup"].is_null()) own.push_back(rows[index]["speedup"]);
  }
  std::map<Design, Json> means;
  for (const auto& [design, own] : found) {
    const double sum = std::accumulate(own.begin(), own.end(), 0.0);
    means[design] = own.empty() ? Json() : Json(sum / static_cast<double>(own.size()));
  }
  return means;
}

const Names& gates_header() {
  static const Names header{"nodes",     "algorithm", "status_bits", "status_step",
                            "slots",     "mpe_gates", "flip_flops",  "mpe_depth",
                            "bus_gates", "bus_depth", "speedup"};
  return header;
}

Row gates_row(const Design& design, const DesignCost& cost, const Json& speedup) {
  return {design.nodes,
          design.algorithm_name(),
          design.has_status() ? design.status_bits : 0,
          design.status_bits > 1 ? Json(design.status_step) : Json(),
          design.slots,
          std::llround(cost.mpe.gates),
          cost.mpe.flip_flops,
          cost.mpe.depth,
          std::llround(cost.bus.gates),
          cost.bus.depth,
          speedup};
}

void save_gates(const Path& folder, const std::vector<Row>& rows, bool draws) {
  remove_figures(folder, ".area-figures");
  PendingFile file(folder / "gates.csv");
  write_rows(Format::csv, gates_header(), rows, sink_of(file.stream()));
  file.publish();
  tell("Wrote {}\n", (folder / "gates.csv").string());

  if (!draws) return;
  for (const std::string& path : run_python("draw_area", {folder.string()}, {}))
    tell("Wrote {}\n", path);
}

}  // namespace

Status synth_command(const Arguments& arguments) {
  const Value config =
      arguments.operand ? config_named(*arguments.operand, false)
                        : read_config(shipped_config("gates", "it is not shipped").file.source());
  const auto experiment_on = [&](const std::string& model) {
    ConfigOptions options{.sets = arguments.sets, .sweeps = arguments.sweeps, .files = &disk()};
    options.sets.push_back("model=" + model);
    return Experiment(host_catalogue(), read_study(host_catalogue().keys(), config, options));
  };
  const Experiment as_rtl = experiment_on("rtl");
  const Experiment as_tlm = experiment_on("tlm");
  warn_about(as_rtl);
  std::optional<FolderLock> lock;
  if (arguments.out) {
    lock.emplace(*arguments.out, "mpesim-synth");
    spare_unless_headed(Path(*arguments.out) / "gates.csv",
                        fmt::format("{}", fmt::join(gates_header(), ",")), "`mpesim synth`");
  }

  const std::map<Design, Json> speedups = speedups_of(as_rtl, as_tlm, arguments.jobs);
  const Design two_bits = published_design("apoc", speedups.begin()->first);
  const Design one_bit = published_design("apoc1", two_bits);
  std::set<Design> designs{two_bits, one_bit};
  for (const auto& [design, speedup] : speedups) designs.insert(design);
  const DesignCosts costs = synthesise(designs, arguments.jobs);

  std::vector<Row> rows;
  rows.reserve(speedups.size());
  for (const auto& [design, speedup] : speedups)
    rows.push_back(gates_row(design, costs.at(design), speedup));
  write_rows(arguments.format, gates_header(), rows, standard_output);
  arguments.remark('\n' + beside_the_paper(costs.at(two_bits), costs.at(one_bit)));
  for (const std::string& caveat : as_tlm.caveats())
    arguments.remark(fmt::format("\n{}\n", caveat));
  flush_results();
  if (arguments.out) save_gates(*arguments.out, rows, arguments.plots);
  return Status::done;
}

}  // namespace mpesim
