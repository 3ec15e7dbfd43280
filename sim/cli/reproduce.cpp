#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "sim/cli/commands.h"
#include "sim/reproduce/papers.h"
#include "sim/results/folder/figures.h"
#include "sim/results/folder/results_folder.h"
#include "sim/results/tables/plot.h"
#include "sim/sweep/sweep.h"
#include "sim/system/console.h"

namespace mpesim {
namespace {

Row row_of(const Claim& claim) {
  return {claim.what,
          claim.basis == Claim::Basis::fitted ? "fitted" : "held out",
          claim.published,
          claim.simulated,
          claim.error(),
          claim.gated ? Json(claim.tolerance) : Json(),
          !claim.gated    ? "not gated"
          : claim.holds() ? "ok"
                          : "OUT OF TOLERANCE"};
}

/// With errors as percentages, and numbers no longer than they were published.
Row readable_row_of(const Claim& claim) {
  Row row = row_of(claim);
  for (Json& cell : std::span(row).subspan(2, 2)) {
    if (cell.is_number_float()) cell = fmt::format("{:.5g}", cell.get<double>());
  }
  const double scale = claim.absolute ? 1 : 100;
  const std::string_view unit = claim.absolute ? "" : "%";
  if (!row[4].is_null()) {
    const int decimals = claim.absolute && claim.tolerance < 1 ? 3 : 2;
    row[4] =
        row[4] == 0 ? "0" : fmt::format("{:+.{}f}{}", scale * row[4].get<double>(), decimals, unit);
  }
  if (claim.gated)
    row[5] =
        claim.tolerance == 0 ? "exact" : fmt::format("{:.3g}{}", scale * claim.tolerance, unit);
  return row;
}

struct PartName {
  std::string_view name;
  std::string_view meaning;
};

/// In the order of `Paper::Part`.
constexpr std::array<PartName, 3> part_names{{
    {"engines", "messages pass through the MPEs"},
    {"network", "packets cross a network, and no MPE takes part"},
    {"cores", "threads share memory, and nothing is sent"},
}};

const PartName& name_of(Paper::Part part) { return part_names.at(static_cast<std::size_t>(part)); }

struct Tally {
  int fitted = 0;
  int held_out = 0;
  int within_tolerance = 0;
  int ungated = 0;

  void add(const Claim& claim) {
    if (!claim.gated) {
      ++ungated;
      return;
    }
    ++(claim.basis == Claim::Basis::fitted ? fitted : held_out);
    if (claim.holds()) ++within_tolerance;
  }
};

std::string verdict_on(const std::vector<Claim>& claims) {
  Tally tally;
  for (const Claim& claim : claims) tally.add(claim);
  return fmt::format(
      "{} of {} gated figures are within tolerance{}. Of the gated, {} are fitted and {} held out.",
      tally.within_tolerance, tally.fitted + tally.held_out,
      tally.ungated == 0 ? "" : fmt::format("; {} more are only shown", tally.ungated),
      tally.fitted, tally.held_out);
}

/// One total would pass off a fit to a cipher's times as evidence on message passing.
std::string table_of(const std::map<Paper::Part, Tally>& tallies) {
  std::vector<Row> rows;
  rows.reserve(tallies.size());
  for (const auto& [part, tally] : tallies) {
    const auto [name, meaning] = name_of(part);
    rows.push_back({name, tally.fitted, tally.held_out, tally.ungated, meaning});
  }
  return text_table({"simulates", "fitted", "held out", "not gated", "where"}, rows);
}

/// In CSV or JSON, all papers share one table, and the notes keep out of it.
void print_findings(const Arguments& arguments, const Paper& paper, const Names& header,
                    const Reproduction& found) {
  if (arguments.format == Format::table) {
    std::vector<Row> rows(found.claims.size());
    std::ranges::transform(found.claims, rows.begin(), readable_row_of);
    show("{}: {}\n\n{}\n{}\n\n", paper.name, paper.citation, text_table(header, rows),
         verdict_on(found.claims));
  }
  for (const std::string& note : found.notes) arguments.remark(note + "\n\n");
}

/// Writes the table, and a results folder with figures for each of `configs`.
void save(const Arguments& arguments, const Names& header, const std::vector<Row>& rows,
          const Names& configs) {
  const Path out = *arguments.out;
  Json plots = Json::object();
  for (const std::string& name : configs) {
    const Experiment experiment = shipped_experiment(name);
    ResultsFolder folder(out / name, experiment, experiment.columns(), Manifest(experiment, {}));
    LocalWorkers workers(experiment, {.jobs = arguments.jobs, .each_run = {.details = true}});
    run_sweep({0, experiment.points()}, workers, std::bind_front(&ResultsFolder::add, &folder));
    remove_figures(out / name);
    folder.publish();
    plots[name] = plot_section_of(experiment.study().values).cell();
  }
  remove_figures(out);
  PendingFile table(out / "reproduce.csv");
  write_rows(Format::csv, header, rows, sink_of(table.stream()));
  table.publish();
  tell("Wrote {}\n", (out / "reproduce.csv").string());
  if (!arguments.plots || configs.empty()) return;
  for (const std::string& path : draw_reproduction(out, plots, arguments.jobs)) {
    if (path.ends_with(".png")) tell("Wrote {}\n", path);
  }
}

}  // namespace

Status reproduce_command(const Arguments& arguments) {
  const Names known = names_in(papers());
  if (arguments.operand && std::ranges::count(known, folded(*arguments.operand)) == 0)
    throw BadInput("the paper " + unknown_name(*arguments.operand, known));
  std::optional<FolderLock> lock;
  if (arguments.out) {
    lock.emplace(*arguments.out, "mpesim-reproduce");
    spare_unless_headed(Path(*arguments.out) / "reproduce.csv", "paper,figure,basis,",
                        "`mpesim reproduce`");
  }

  Names header{"figure", "basis", "published", "simulated", "error", "tolerance", "verdict"};
  std::vector<Row> all;
  Names figures;
  std::map<Paper::Part, Tally> tallies;
  bool all_hold = true;
  for (const Paper& paper : papers()) {
    if (arguments.operand && folded(*arguments.operand) != paper.name) continue;
    const Reproduction found = paper.reproduce({.jobs = arguments.jobs});
    for (const Claim& claim : found.claims) {
      all_hold = all_hold && (claim.holds() || !claim.gated);
      Row& row = all.emplace_back(row_of(claim));
      row.emplace(row.begin(), paper.name);
      row.emplace_back(claim.absolute ? "absolute" : "relative");
      row.emplace_back(name_of(paper.part).name);
      tallies[paper.part].add(claim);
    }
    figures.insert(figures.end(), paper.figures.begin(), paper.figures.end());
    print_findings(arguments, paper, header, found);
  }
  header.insert(header.begin(), "paper");
  header.insert(header.end(), {"measure", "simulates"});
  arguments.remark(table_of(tallies) + "\n");
  if (arguments.format != Format::table) write_rows(arguments.format, header, all, standard_output);
  flush_results();
  if (arguments.out) {
    save(arguments, header, all, figures);
  } else if (arguments.format == Format::table && !figures.empty()) {
    show("To draw the papers' figures, add --out DIR.\n");
  }
  return all_hold ? Status::done : Status::point_failed;
}

}  // namespace mpesim
