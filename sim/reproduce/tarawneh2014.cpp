#include <fmt/format.h>

#include <array>
#include <map>
#include <tuple>

#include "models/core/named.h"
#include "models/power/chips.h"
#include "sim/reproduce/rows.h"

namespace mpesim {
namespace {

/// Tables 4 to 7: dynamic power in watts, for each process node and clock.
struct ChipPower {
  std::string_view name;
  std::vector<int> mhz;
  std::array<std::vector<double>, process_nodes_nm.size()> watts;
};

/// A misprint, or unreadable in our copy of the paper.
constexpr double damaged = 0;

const std::vector<ChipPower>& chip_powers() {
  static const std::vector<ChipPower> tables{
      {"core2duo",
       {800, 1600, 2130, 2800},
       {{
           {27.6, 54.59, 72.47, 95.07},
           {15.63, 30.75, 40.76, 53.42},
           {8.23, 16.04, damaged, 27.75},
           {damaged, damaged, damaged, damaged},
           {2.56, 4.84, 6.36, 8.27},
       }}},
      {"i3",
       {1600, 2100, 2700, 3300},
       {{
           {damaged, 63.73, 81.76, 99.79},
           {26.67, 34.85, 44.66, 54.47},
           {14.29, 18.63, 23.83, 29.03},
           {7.89, 10.25, 13.08, 15.92},
           {4.23, 5.47, 6.96, 8.44},
       }}},
      {"i5",
       {1200, 1500, 1800, 2100, 2400},
       {{
           {35.57, 44.31, 53.05, 61.79, 70.53},
           {20.04, damaged, 29.81, 34.7, 39.58},
           {10.68, 13.25, 15.81, 18.38, 20.94},
           {5.87, 7.26, 8.64, 10.03, 11.41},
           {3.24, 3.98, damaged, 5.46, 6.2},
       }}},
      {"i7",
       {1200, 1500, 1800, 2100, 2400},
       {{
           {38.15, 47.53, 56.91, 66.3, 75.68},
           {21.16, 26.32, 31.48, 36.65, 41.81},
           {11.24, damaged, damaged, damaged, damaged},
           {6.17, 7.63, 9.09, 10.55, 12.01},
           {3.4, 4.18, 4.96, 5.75, damaged},
       }}},
  };
  return tables;
}

Json design(std::string_view chip, int mhz, int nm = 22) {
  return {{"case", fmt::format("{} at {} MHz", chip, mhz)}, {"power.process_nm", nm}};
}

Json fastest(std::string_view chip) { return design(chip, named(chip_powers(), chip).mhz.back()); }
Json slowest(std::string_view chip) { return design(chip, named(chip_powers(), chip).mhz.front()); }

void add_rsa_times(std::vector<Claim>& claims, const Rows& all, const Rows& one, const Rows& two) {
  for (const auto& [chip, seconds] :
       {std::pair("core2duo", 45.08), {"i3", 23.42}, {"i5", 31.11}, {"i7", 17.94}}) {
    claims.push_back({fmt::format("{}, best time (s)", chip), Claim::Basis::fitted, seconds,
                      all.at(fastest(chip), "time_ms") / 1000, 0.01});
  }
  for (const auto& [chip, threads, saved, fitted] : {std::tuple("core2duo", 2, 47, true),
                                                     {"i3", 4, 65, true},
                                                     {"i3", 2, 47, false},
                                                     {"i7", 8, 79, false}}) {
    const double parallel = (threads == 2 ? two : all).at(fastest(chip), "time_ms");
    claims.push_back(within(
        1, {fmt::format("{}, time saved by {} threads (%)", chip, threads), fitted_if(fitted),
            saved, percent_saved(one.at(fastest(chip), "time_ms"), parallel)}));
  }
  for (const auto& [chip, saved] :
       {std::pair("core2duo", 71.70), {"i3", 51.3}, {"i5", 50.8}, {"i7", 49.9}}) {
    claims.push_back(within(
        1, {fmt::format("{}, time saved by the top clock (%)", chip), Claim::Basis::held_out, saved,
            percent_saved(all.at(slowest(chip), "time_ms"), all.at(fastest(chip), "time_ms"))}));
  }
  claims.push_back(ungated(
      statement("The i5 beats the i3 on 2 threads at 2100 MHz",
                two.at(design("i5", 2100), "cycles") < two.at(design("i3", 2100), "cycles"))));
}

void add_schedules(std::vector<Claim>& claims, const Rows& rows) {
  const auto slower = [&](const char* partition, int chunk) {
    return rows.at({{"cipher.partition", partition}, {"cipher.chunk", chunk}}, "cycles") /
           rows.at({{"cipher.partition", "guided"}, {"cipher.chunk", 1}}, "cycles");
  };
  bool level = true;
  bool guided_wins = true;
  for (const int chunk : {1, 2, 5, 10, 20, 50, 100}) {
    level = level && std::abs(slower("static", chunk) - 1) < 0.001 &&
            std::abs(slower("guided", chunk) - 1) < 0.001;
    guided_wins = guided_wins && slower("guided", chunk) < slower("static", chunk);
  }
  claims.push_back(statement("Static and guided are level at every chunk, to 0.1%", level));
  claims.push_back(statement("Dynamic is over 1% slower only below chunk 20",
                             slower("dynamic", 1) > slower("dynamic", 10) &&
                                 slower("dynamic", 10) > 1.01 && slower("dynamic", 20) < 1.01 &&
                                 slower("dynamic", 100) < 1.01,
                             Claim::Basis::fitted));
  claims.push_back(ungated(statement("Guided always beats static", guided_wins)));
}

void add_dynamic_power(std::vector<Claim>& claims, const Rows& rows, const ChipPower& chip) {
  for (std::size_t process = 0; process < process_nodes_nm.size(); ++process) {
    const int nm = process_nodes_nm.at(process);
    for (std::size_t clock = 0; clock < chip.mhz.size(); ++clock) {
      const double watts = chip.watts.at(process)[clock];
      if (watts == damaged) continue;
      const bool top = clock + 1 == chip.mhz.size();
      const bool fitted = chip.name == "i5" ? top || clock == 0 : top && nm == 90;
      claims.push_back(
          {fmt::format("{}, {} nm, {} MHz, dynamic power (W)", chip.name, nm, chip.mhz[clock]),
           fitted_if(fitted), watts, rows.at(design(chip.name, chip.mhz[clock], nm), "dynamic_w"),
           0.04});
    }
  }
}

bool is_least(const Rows& rows, const ChipPower& chip, const Json& best,
              const std::string& column) {
  bool least = true;
  for (const int nm : process_nodes_nm) {
    for (const int mhz : chip.mhz)
      least = least && rows.at(best, column) <= rows.at(design(chip.name, mhz, nm), column);
  }
  return least;
}

void add_energy(std::vector<Claim>& claims, const Rows& rows) {
  const auto joules = [&](std::string_view chip) { return rows.at(fastest(chip), "energy_j"); };
  for (const auto& [chip, least] :
       {std::pair("core2duo", 700.994), {"i3", 363.4784}, {"i7", 341.5776}}) {
    claims.push_back({fmt::format("{}, least energy (J)", chip), Claim::Basis::fitted, least,
                      joules(chip), 0.025});
  }
  claims.push_back(
      within(1, {"i7, energy saved by the top clock (%)", Claim::Basis::held_out, 40.13,
                 percent_saved(rows.at(slowest("i7"), "energy_j"), joules("i7"))}));
  claims.push_back(within(
      1, {"i7, power added by the top clock (%)", Claim::Basis::held_out, 19.7,
          -percent_saved(rows.at(slowest("i7"), "power_w"), rows.at(fastest("i7"), "power_w"))}));
  for (const ChipPower& chip : chip_powers()) {
    claims.push_back(
        statement(fmt::format("{}: least power at 22 nm and the lowest clock", chip.name),
                  is_least(rows, chip, slowest(chip.name), "power_w")));
    claims.push_back(
        statement(fmt::format("{}: least energy at 22 nm and the top clock", chip.name),
                  is_least(rows, chip, fastest(chip.name), "energy_j")));
  }
  claims.push_back(statement("Energy ranks i7, i3, i5, core2duo",
                             joules("i7") < joules("i3") && joules("i3") < joules("i5") &&
                                 joules("i5") < joules("core2duo"),
                             Claim::Basis::fitted));
}

void add_lifetimes(std::vector<Claim>& claims, const Rows& rows) {
  constexpr std::array<std::string_view, 4> mechanisms{"em", "sm", "tddb", "tc"};
  // Table 9: the gain, in percent, of the lowest clock over the highest.
  const std::map<std::string_view, std::array<double, 4>> gains{
      {"core2duo", {368.5, 251.2, 59.26, 333.3}},
      {"i3", {458.82, 280.25, 72.73, 100.1}},
      {"i7", {146.58, 112.43, 30.40, 150}}};
  for (const auto& [chip, gain] : gains) {
    for (std::size_t place = 0; place < mechanisms.size(); ++place) {
      const std::string column = fmt::format("mttf_{}", mechanisms.at(place));
      const bool fitted = chip == "i7" || (chip == "i3" && column == "mttf_em");
      claims.push_back(
          ungated({fmt::format("{}, {}, lowest over top clock", chip, column), fitted_if(fitted),
                   1 + gain.at(place) / 100,
                   rows.at(slowest(chip), column) / rows.at(fastest(chip), column), 0.06},
                  chip == "i3" && column == "mttf_tc"));
    }
  }
}

Reproduction reproduce_tarawneh(const RunOptions& options) {
  const Rows rows(options, "tarawneh2014");
  Reproduction found;
  add_rsa_times(found.claims, rows, Rows(options, "tarawneh2014", {"cipher.threads=1"}),
                Rows(options, "tarawneh2014", {"cipher.threads=2"}));
  add_schedules(found.claims, Rows(options, "tarawneh2014_schedules"));
  for (const ChipPower& chip : chip_powers()) add_dynamic_power(found.claims, rows, chip);
  add_energy(found.claims, rows);
  add_lifetimes(found.claims, rows);
  found.notes = {
      "Each chip's cost of a message is set from its one published time, so the times, and the\n"
      "energies that rest on them, are a fit. By those costs the i5 is the slower at equal clocks, "
      "so\n"
      "its lead over the i3 does not reproduce. Leakage is an input, and is not checked. Thirteen\n"
      "power values that are misprinted or unreadable are left out.",
      "The cost of fetching a chunk is assumed, to suit the paper's words; schedules are compared "
      "as\n"
      "ratios on 200,000 messages. Static fetches nothing, so guided cannot always beat it.",
      "Temperature, voltage and ambient are not published, and are fitted. No ambient shared with "
      "the\n"
      "other chips explains the i3's thermal cycling, which is not gated. The core2duo's "
      "lifetimes\n"
      "are reconstructed from garbled text, so only two held-out lifetimes are clean evidence."};
  return found;
}

constexpr std::array<std::string_view, 3> tarawneh_figures{"tarawneh2014", "tarawneh2014_i7",
                                                           "tarawneh2014_schedules"};

}  // namespace

extern const Paper tarawneh2014{
    "tarawneh2014",
    "Mutaz Al-Tarawneh and Ashraf Alkhresheh, \"Towards an Optimal Multicore Processor Design for "
    "Cryptographic Algorithms: A Case Study on RSA\", 2014",
    Paper::Part::cores, reproduce_tarawneh, tarawneh_figures};

}  // namespace mpesim
