#pragma once

#include <cstdint>
#include <vector>

#include "models/core/grid.h"

namespace mpesim {

/// Routers at the points of a grid of any number of dimensions. They are numbered along the first
/// dimension fastest.
class Lattice {
 public:
  /// How the routers of each row are linked.
  enum class Rows : std::uint8_t { line, ring, all_to_all };

  Lattice(std::vector<int> sides, Rows rows);

  const std::vector<int>& sides() const { return sides_; }
  int dimensions() const { return static_cast<int>(sides_.size()); }
  Rows rows() const { return rows_; }
  int routers() const { return strides_.back(); }

  int coordinate(int router, int dimension) const {
    return coordinates_[router * dimensions() + dimension];
  }
  /// The router that differs from this one only in having that coordinate.
  int moved(int router, int dimension, int to) const {
    return router + (to - coordinate(router, dimension)) * strides_[dimension];
  }

  /// The ports for links, which come first on each router. Along a line or a ring, port 2d leads up
  /// dimension d and port 2d + 1 leads down it: `east`, `west`, `south`, `north` and so on.
  int ports() const { return first_ports_.back(); }

  /// The first step of a shortest way between two different coordinates of one dimension.
  Port port_toward(int dimension, int from, int to) const;

  /// The links on a shortest way between two routers.
  int distance(int from, int to) const;

 private:
  std::vector<int> sides_;
  Rows rows_;
  std::vector<int> strides_{1};
  std::vector<int> first_ports_{0};
  std::vector<std::uint16_t> coordinates_;  // Looked up, because dividing is slow.
};

}  // namespace mpesim
