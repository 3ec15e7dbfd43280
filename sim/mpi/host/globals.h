#pragma once

#include <vector>

#include "models/core/pattern.h"

namespace mpesim::mpi {

/// Gives each rank a copy of the executable's variables. One copy at a time lies where the code
/// expects it. A few pages are copied in and out; more are moved, by their page tables.
class Globals {
 public:
  /// Every rank starts with the values that the variables have now.
  Globals(const std::vector<ByteSpan>& variables, int ranks);

  void bring_in(int rank);

 private:
  struct Pages {
    ByteSpan place;
    std::vector<std::size_t> nonzero;  // Their offsets, at the start.
    std::vector<unsigned char> values;
    std::vector<unsigned char*> stored;  // By rank. Null until it has been in place.
  };

  void add_pages(ByteSpan place, int ranks);
  void move_in(Pages& pages, int rank) const;

  std::vector<ByteSpan> copied_;
  std::vector<unsigned char> initial_;
  std::vector<std::vector<unsigned char>> copies_;  // By rank. Empty until it has been in place.
  std::vector<Pages> moved_;
  int resident_ = -1;
};

}  // namespace mpesim::mpi
