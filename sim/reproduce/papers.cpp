#include "sim/reproduce/papers.h"

#include <array>
#include <cmath>

#include "sim/config/sweep/shipped.h"
#include "sim/sweep/host_catalogue.h"

namespace mpesim {

// Each is defined in the file of its name.
extern const Paper park2019, bui2022, tarawneh2014, gummadi2011, alessa2019, booksim2;

std::span<const Paper> papers() {
  static const std::array table{
      park2019, bui2022, tarawneh2014, gummadi2011, alessa2019, booksim2,
  };
  return table;
}

Json Claim::error() const {
  if (!published.is_number() || !simulated.is_number()) return nullptr;
  if (absolute) return simulated.get<double>() - published.get<double>();
  return simulated.get<double>() / published.get<double>() - 1;
}

bool Claim::holds() const {
  return published == simulated ||
         (!error().is_null() && std::abs(error().get<double>()) <= tolerance);
}

Experiment shipped_experiment(const std::string& name, const Names& sets) {
  const Value config = read_config(shipped_config(name, "it is not shipped").file.source());
  return {host_catalogue(), read_study(host_catalogue().keys(), config, {sets})};
}

}  // namespace mpesim
