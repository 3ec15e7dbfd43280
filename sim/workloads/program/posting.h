#pragma once

#include "models/workload/program.h"

namespace mpesim {

using Operations = Amount<struct OperationsTag>;

struct PostingPeak {
  Operations operations;
  int line = 0;
};

/// The most that a script, written out, posts without blocking in between.
PostingPeak posting_peak(const Script& script);

}  // namespace mpesim
