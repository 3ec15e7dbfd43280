#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "models/cipher/cores.h"
#include "models/deprecated.h"

namespace mpesim {

enum class Partition : std::uint8_t {
  equal,
  speed,
  cache,
  aggregate,
  min_chunk,
  round_robin,  ///< OpenMP's static schedule.
  dynamic,
  guided,
  weighted,  ///< By `Sharing::weights`.
};

struct PartitionName {
  std::string_view name;
  Partition partition;
  std::string_view summary;
};

std::span<const PartitionName> partitions();

/// How a text is shared out, in blocks.
struct Sharing {
  Partition partition = Partition::speed;
  double alpha = 0.5;  ///< The weight of speed against cache in an aggregate.
  std::optional<std::uint64_t> chunk;
  std::vector<double> weights;  ///< One for each thread. Some must be above 0.

  /// How many of the `available` threads take part.
  int threads_for(std::uint64_t blocks, int available) const;

  /// Whether threads fetch their chunks from a shared queue.
  bool has_queue() const {
    return partition == Partition::dynamic || partition == Partition::guided;
  }
};

struct Chunk {
  std::uint64_t first = 0;
  std::uint64_t blocks = 0;

  bool empty() const { return blocks == 0; }
  bool operator==(const Chunk&) const = default;
};

/// Hands out every block of a text once.
class ChunkScheduler {
 public:
  ChunkScheduler(const Sharing& sharing, std::uint64_t blocks,
                 std::span<const ThreadPlacement> placements);

  /// Never longer than the thread's last chunk, and empty when there is no more for it.
  Chunk next_for(int thread);

 private:
  Chunk peek(int thread) const;

  Sharing sharing_;
  std::uint64_t blocks_;
  std::uint64_t threads_;
  std::uint64_t taken_ = 0;  // From the shared queue.
  std::vector<Chunk> own_;   // Each thread's next, where there is no queue.
};

}  // namespace mpesim
