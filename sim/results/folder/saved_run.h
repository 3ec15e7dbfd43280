// Reads a results folder. All of these throw BadInput.

#pragma once

#include "sim/config/sweep/study.h"
#include "sim/results/tables/table.h"

namespace mpesim {

/// The version of run.json. Every later release must read every earlier one.
inline constexpr int format_version = 2;

/// Its run.json.
Json read_run(const Path& folder);

/// Whether it has a run.json that is mpesim's, whole or not. Other programs use that name too.
bool has_run(const Path& folder);

/// The tree of its config.
Value saved_config(const Path& folder);

Columns saved_columns(const Path& folder);

/// Its `plot` section, with `sets` applied. Nothing else of its config is read.
Assignment saved_plot(const KeyTable& keys, const Path& folder, const Names& sets);

}  // namespace mpesim
