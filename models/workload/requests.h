#pragma once

#include <cstdint>
#include <vector>

#include "models/workload/program.h"

namespace mpesim {

/// One node's non-blocking operations, counted by request. As in MPI, one is active from when it is
/// posted until a wait takes it. An empty list of requests stands for all of them.
class Requests {
 public:
  void posted(RequestId request);
  void finished(RequestId request);

  bool any_active(const RequestList& list) const;

  /// Each returns whether the wait is over, and only then takes what it waited for. Of several that
  /// have finished, `take_any` takes one of the first request listed.
  bool take_all(const RequestList& list);
  bool take_any(const RequestList& list);

 private:
  struct Count {
    std::uint64_t under_way = 0;
    std::uint64_t finished = 0;
  };

  /// The first in the list whose count passes `test`, or else the number of counts.
  std::size_t find(const RequestList& list, bool (*test)(const Count&)) const;

  std::vector<Count> counts_;
};

}  // namespace mpesim
