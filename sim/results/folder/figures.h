#pragma once

#include "sim/common/files.h"
#include "sim/config/keys/assignment.h"

namespace mpesim {

/// The Python package has already said what went wrong.
struct DrawingFailed : std::exception {
  explicit DrawingFailed(int exit_status) : status(exit_status) {}
  int status;
};

/// Gives a module of the Python package its settings, and returns the lines that it prints.
Names run_python(const std::string& module, const Names& arguments, const Json& settings);

/// Removes the figures that were drawn into `folder` and not changed since, so that none outlives
/// the results that it shows. `record` is the file that lists them.
void remove_figures(const Path& folder, const char* record = ".figures");

/// Has matplotlib check the styles, if there are any.
void check_styles(const Assignment& plot);

/// Draws a results folder, and returns the paths of the files. Throws DrawingFailed.
Names draw_figures(const Path& folder, const Assignment& plot);

/// Draws the reproduce.csv in `folder`, and each results folder there that `plots` has a section
/// for.
Names draw_reproduction(const Path& folder, const Json& plots, int jobs);

}  // namespace mpesim
