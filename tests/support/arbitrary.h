// Random cases for property tests. Call these inside `for_all`.

#pragma once

#include <functional>

#include "tests/support/programs.h"
#include "tests/support/rig.h"

namespace mpesim {

/// Has RapidCheck try `cases` cases. If one throws, fails the test with the smallest such.
void for_all(int cases, const std::function<void()>& property);

namespace arbitrary {

/// Both ends included.
int between(int least, int most);
bool one_in(int chances);

/// Any width, timing, status coding and busy nodes, on a machine that takes bursts whole.
Conditions conditions(int least_nodes, int most_nodes);

/// A packet of a few words.
Bytes packet(const Machine& machine);

/// Any row of the tables of broadcasts and collectives, from any root, over every node.
Call call(int nodes);

/// A mix of every instruction. It finishes, whatever the timing.
Program program(int nodes);

/// The same with wildcards, shared tags and less waiting, so it may deadlock or overflow a receive.
Program reckless_program(int nodes);

}  // namespace arbitrary
}  // namespace mpesim
