#include "models/core/lattice.h"

#include <cstdlib>
#include <utility>

namespace mpesim {

Lattice::Lattice(std::vector<int> sides, Rows rows) : sides_(std::move(sides)), rows_(rows) {
  for (const int side : sides_) {
    strides_.push_back(strides_.back() * side);
    first_ports_.push_back(first_ports_.back() + (rows == Rows::all_to_all ? side - 1 : 2));
  }
  coordinates_.reserve(routers() * sides_.size());
  for (int router = 0; router < routers(); ++router) {
    for (int dimension = 0; dimension < dimensions(); ++dimension)
      coordinates_.push_back(router / strides_[dimension] % sides_[dimension]);
  }
}

Port Lattice::port_toward(int dimension, int from, int to) const {
  const int first = first_ports_[dimension];
  if (rows_ == Rows::all_to_all) return static_cast<Port>(first + (to < from ? to : to - 1));
  const int steps = steps_along(from, to, sides_[dimension], rows_ == Rows::ring);
  return static_cast<Port>(first + (steps > 0 ? 0 : 1));
}

int Lattice::distance(int from, int to) const {
  int links = 0;
  for (int dimension = 0; dimension < dimensions(); ++dimension) {
    const int steps = std::abs(steps_along(coordinate(from, dimension), coordinate(to, dimension),
                                           sides_[dimension], rows_ == Rows::ring));
    links += rows_ == Rows::all_to_all ? std::min(steps, 1) : steps;
  }
  return links;
}

}  // namespace mpesim
