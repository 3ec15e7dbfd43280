// The `plot` section, which says what to draw of a table.

#pragma once

#include "sim/config/keys/assignment.h"
#include "sim/results/tables/table.h"

namespace mpesim {

/// `keys` is the table that it will be a part of.
Section plot_section(const KeyTable* keys);

/// The `plot` section among a config's own values.
Assignment plot_section_of(const Assignment& values);

/// Refuses a `plot` section that names a column which these results will not have.
void check_plot(const KeyTable& keys, const Assignment& plot, const Columns& columns);

}  // namespace mpesim
