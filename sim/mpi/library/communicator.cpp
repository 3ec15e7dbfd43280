#include "sim/mpi/library/communicator.h"

namespace mpesim::mpi {

std::vector<int> Cartesian::coordinates_of(int rank) const {
  std::vector<int> coordinates(sizes.size());
  for (int dimension = dimensions(); dimension-- > 0; rank /= sizes[dimension])
    coordinates[dimension] = rank % sizes[dimension];
  return coordinates;
}

int Cartesian::rank_at(const std::vector<int>& coordinates) const {
  int rank = 0;
  for (int dimension = 0; dimension < dimensions(); ++dimension) {
    const int size = sizes[dimension];
    const int within = (coordinates[dimension] % size + size) % size;
    if (within != coordinates[dimension] && periods[dimension] == 0) return MPI_PROC_NULL;
    rank = rank * size + within;
  }
  return rank;
}

int Cartesian::neighbour_of(int rank, int dimension, int steps) const {
  std::vector<int> coordinates = coordinates_of(rank);
  coordinates[dimension] += steps;
  return rank_at(coordinates);
}

}  // namespace mpesim::mpi
