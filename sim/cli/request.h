// What the commands that take a config make of their arguments.

#pragma once

#include "sim/cli/arguments.h"
#include "sim/sweep/worker.h"

namespace mpesim {

/// The tree of CONFIG: a file, standard input, a shipped config's name, or a results folder.
Value config_named(const std::string& name, bool has_plugins);

Experiment experiment_of(const Arguments& arguments,
                         Config::Check check = Config::Check::every_point);

/// Says on standard error which of its settings have no effect.
void warn_about(const Config& config);

RunOptions options_of(const Arguments& arguments);

void write_any_waveform(const Config& config, std::uint64_t index, const Arguments& arguments);

}  // namespace mpesim
