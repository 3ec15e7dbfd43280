#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/workload/program.h"
#include "sim/config/sweep/config.h"
#include "sim/experiment/run.h"
#include "sim/results/tables/terminal_table.h"

namespace mpesim {

/// All that the rest of the program knows of a workload. Only the first four are required.
struct WorkloadKind {
  std::string_view name;  ///< That of its section.
  /// Its keys and checks.
  Section (*section)();
  /// Adds its own to the columns so far.
  void (*add_columns)(const Config&, Columns&);
  /// Simulates a point, and reports its figures.
  void (*run)(Run&);

  /// Only for one that can be another's background. It follows every run that has its section.
  void (*report_as_background)(Run&) = nullptr;
  std::vector<DetailTable> details;
  Ranking ranking;
  /// If no core posts anything, a run lasts as long as it is measured, and has no speed-up.
  bool uses_cores = true;
  /// Whether it runs the user's own executable. That needs a new process for each point.
  bool runs_executable = false;

  /// Puts into words what it added to an explanation.
  std::string (*explain)(const Json& explanation) = nullptr;
  /// What must be said beside its results. Each is a paragraph.
  Names (*caveats)(const Config&) = nullptr;
  /// What decides its results, but is left out of a saved config.
  std::string (*unsaved_settings)(const Config&) = nullptr;

  /// What the nodes do, if that is only operations of their engines, and computations.
  const Program& (*program)(const Point&) = nullptr;
  /// Writes a point as GOAL text. It throws BadInput for what GOAL cannot say.
  void (*export_goal)(const Point&, const Environment&, const Sink&) = nullptr;

  /// Adds those of its columns that the first release lacked. They go after all that it had.
  void (*add_later_columns)(const Config&, Columns&) = nullptr;

  bool is_background() const { return report_as_background != nullptr; }
};

}  // namespace mpesim
