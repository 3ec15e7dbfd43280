// Which of a node's calls may be under way together, and so need buffers of their own.

#pragma once

#include <cstdint>
#include <vector>

#include "models/core/machine.h"
#include "models/workload/program.h"

namespace mpesim {

/// The number of the CallQueue for each call of a script that is written out. With independent
/// sends, a group on which some call does not block has a queue to itself. All others share one.
std::vector<std::uint32_t> queues_of_calls(const Script& script, const Machine& machine);

/// A node's buffers for calls: one for each queue, as large as its largest call.
class CallLayout {
 public:
  void add(std::uint32_t queue, Bytes memory);

  const std::vector<Bytes>& buffers() const { return buffers_; }
  Bytes size() const;

 private:
  std::vector<Bytes> buffers_;
};

}  // namespace mpesim
