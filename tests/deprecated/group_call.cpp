#include "models/workload/group_call.h"

using namespace mpesim;

Surroundings::Proposal proposal_of(const Surroundings& surroundings, const Snapshot& snapshot) {
  return surroundings.ask_plugin("mine", snapshot);
}
