// The simulator as a library. It compares AP with APOC, and then shows how APOC's run begins.

#include <iostream>
#include <sstream>

#include "sim/api/simulator.h"

constexpr const char* config = R"(
nodes: 8
busy: {1: 32}
broadcast: {size: 4}
sweep: {broadcast.algorithm: [ap, apoc]}
)";

int main() try {
  mpesim::Simulator simulator;

  const mpesim::Results sweep = simulator.run({config});
  for (const mpesim::Row& cells : sweep.rows) {
    const mpesim::Json row = as_object(sweep.columns, cells);
    std::cout << row["broadcast.algorithm"] << " takes " << row["cycles"] << " cycles\n";
  }

  const mpesim::Results apoc = simulator.explain({config}, 2);
  std::cout << "Its order is " << apoc.explanation["order"] << ", and its first events are:\n";
  std::istringstream events(apoc.files.at("events.csv"));
  std::string line;
  for (int shown = 0; shown < 4 && std::getline(events, line); ++shown) std::cout << line << '\n';
} catch (const mpesim::BadInput& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
