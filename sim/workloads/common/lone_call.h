// A broadcast or collective on its own, which is a program of one instruction.

#pragma once

#include "models/workload/program.h"
#include "sim/experiment/run.h"

namespace mpesim {

struct LoneCall {
  Call call;  ///< What the keys set.
  Program program;
};

inline const Call& call_of(const Point& point) { return point.settings.of<LoneCall>().call; }

void complete_lone_call(Point& point);
const Program& program_of_lone_call(const Point& point);
void run_lone_call(Run& run);
/// It leaves out how the call starts: the busy nodes, the barrier and `sync`.
void export_lone_call(const Point& point, const Environment& environment, const Sink& sink);

}  // namespace mpesim
