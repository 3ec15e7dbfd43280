#include "models/workload/team/hardware_threads.h"

using namespace mpesim;

std::optional<Stint> run_one(HardwareThreads& threads) {
  threads.start(Stint{NodeId{0}, 5});
  return threads.run_until(Cycles{5});
}
