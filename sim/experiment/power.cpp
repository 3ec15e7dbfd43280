#include "sim/experiment/power.h"

#include <algorithm>

#include "models/power/chips.h"
#include "models/power/lifetime.h"
#include "sim/config/machine/cores.h"

namespace mpesim {
namespace {

struct PowerSettings {
  Technology technology;
  bool current_follows_clock = false;
  std::vector<double> clocks_hz;  // Of every core. Empty if the point has no `power` section.
};

Type<int> process_node() {
  Names names;
  for (const int nm : process_nodes_nm) names.push_back(std::to_string(nm));
  return {{either(names), dump({{"enum", process_nodes_nm}})}, [names](const Field& field) {
            const std::uint64_t nm = read_whole(field, Quantity::count, either(names));
            if (std::ranges::count(names, std::to_string(nm)) == 0) field.expected(either(names));
            return Parsed<int>{static_cast<int>(nm), {nm}};
          }};
}

void complete_power(Point& point) {
  std::vector<double>& clocks = point.settings.of<PowerSettings>().clocks_hz;
  for (const CoreKind& core : cores_of(point)) clocks.push_back(core.clock_hz);
  clocks.resize(point.machine.nodes, point.machine.clock_hz);
  if (std::ranges::max(clocks) > max_powered_clock_hz) {
    point.refuse("power", fmt::format("its model has a limit of {} GHz; lower the cores' clock",
                                      max_powered_clock_hz / 1e9));
  }
}

}  // namespace

Section power_section() {
  return {"power", Section::Role::optional,
          keys_of<PowerSettings>(
              {{{"power.chip", "i7", "Chip",
                 "Whose power each core draws a share of. It does not change the time"},
                type::row_of(chips()),
                [](PowerSettings& power, const auto& chip) { power.technology.chip = chip; }},
               {{"power.process_nm", "22", "Process (nm)", "The process node"},
                process_node(),
                [](PowerSettings& power, const auto& nm) { power.technology.process_nm = nm; }},
               {{"power.gating", "false", "Power gating",
                 "Whether gating cuts subthreshold leakage, to about half"},
                type::flag(),
                [](PowerSettings& power, const auto& gating) { power.technology.gating = gating; }},
               {{"power.current_follows_clock", "false", "Current follows clock",
                 "Whether the current density of electromigration grows with the clock"},
                type::flag(),
                [](PowerSettings& power, const auto& follows) {
                  power.current_follows_clock = follows;
                }}}),
          complete_power};
}

void add_power_columns(Columns& columns) {
  columns.insert(columns.end(), {{"dynamic_w", "Dynamic power", "W"},
                                 {"leakage_w", "Leakage power", "W"},
                                 headline({"power_w", "Power", "W"}),
                                 headline({"energy_j", "Energy", "J"}),
                                 {"temperature_c", "Temperature", "°C"},
                                 {"mttf_em", "Relative lifetime, electromigration", ""},
                                 {"mttf_sm", "Relative lifetime, stress migration", ""},
                                 {"mttf_tddb", "Relative lifetime, oxide breakdown", ""},
                                 {"mttf_tc", "Relative lifetime, thermal cycling", ""},
                                 headline({"mttf", "Relative lifetime", ""})});
}

void report_power(Run& run) {
  const auto& settings = run.point().settings.of<PowerSettings>();
  if (settings.clocks_hz.empty()) return;
  const Power power = power_of(settings.technology, settings.clocks_hz);
  const double seconds =
      static_cast<double>(run.verdict().cycles.value) / run.point().machine.clock_hz;
  run.report("dynamic_w", to_ten_digits(power.dynamic_w));
  run.report("leakage_w", to_ten_digits(power.leakage_w));
  run.report("power_w", to_ten_digits(power.total_w()));
  run.report("energy_j", to_ten_digits(power.total_w() * seconds));

  const Lifetime life =
      lifetime_at(std::ranges::max(settings.clocks_hz), settings.current_follows_clock);
  run.report("temperature_c", to_ten_digits(life.celsius));
  run.report("mttf_em", to_ten_digits(life.electromigration));
  run.report("mttf_sm", to_ten_digits(life.stress_migration));
  run.report("mttf_tddb", to_ten_digits(life.oxide_breakdown));
  run.report("mttf_tc", to_ten_digits(life.thermal_cycling));
  run.report("mttf", to_ten_digits(life.combined()));
}

}  // namespace mpesim
