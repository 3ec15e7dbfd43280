#include "models/cipher/partition.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace mpesim {
namespace {

std::uint64_t divide_up(std::uint64_t count, std::uint64_t by) {
  return words_in(Bytes{count}, Bytes{by});
}

/// They differ by at most one block, longer first. The first is the text's end, whose last block
/// may be short, so that no share is a whole block from the mean.
std::vector<Chunk> equal_shares(std::uint64_t blocks, std::uint64_t threads) {
  std::vector<Chunk> shares;
  for (; threads > 0; --threads) {
    const std::uint64_t share = divide_up(blocks, threads);
    blocks -= share;
    shares.push_back({blocks, share});
  }
  return shares;
}

/// Each cut is at the block boundary nearest to its place, so no share is a whole block out.
std::vector<Chunk> cut_into(std::uint64_t blocks, const std::vector<double>& fractions) {
  std::vector<Chunk> shares;
  double reached = 0;
  std::uint64_t first = 0;
  for (const double fraction : fractions) {
    reached += fraction;
    const auto cut = static_cast<std::uint64_t>(std::round(reached * static_cast<double>(blocks)));
    shares.push_back({first, std::min(cut, blocks) - first});
    first += shares.back().blocks;
  }
  shares.back().blocks += blocks - first;
  return shares;
}

std::vector<Chunk> weighted_shares(std::uint64_t blocks,
                                   std::span<const ThreadPlacement> placements, double alpha) {
  double speeds = 0;
  double caches = 0;
  for (const ThreadPlacement& placement : placements) {
    speeds += placement.speed;
    caches += placement.cache;
  }
  std::vector<double> fractions;
  for (const ThreadPlacement& placement : placements)
    fractions.push_back(alpha * placement.speed / speeds + (1 - alpha) * placement.cache / caches);
  return cut_into(blocks, fractions);
}

std::vector<Chunk> given_shares(std::uint64_t blocks, std::vector<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return cut_into(blocks, weights);
}

std::vector<Chunk> first_chunks(const Sharing& sharing, std::uint64_t blocks,
                                std::span<const ThreadPlacement> placements) {
  switch (sharing.partition) {
    case Partition::speed: return weighted_shares(blocks, placements, 1);
    case Partition::cache: return weighted_shares(blocks, placements, 0);
    case Partition::aggregate: return weighted_shares(blocks, placements, sharing.alpha);
    case Partition::weighted: return given_shares(blocks, sharing.weights);
    case Partition::dynamic:
    case Partition::guided: return {};
    case Partition::equal:
    case Partition::min_chunk: break;
    case Partition::round_robin:
      if (!sharing.chunk) break;
      std::vector<Chunk> chunks;
      for (Bytes first; chunks.size() < placements.size(); first += Bytes{*sharing.chunk}) {
        chunks.push_back({first.value, *sharing.chunk});
      }
      return chunks;
  }
  return equal_shares(blocks, placements.size());
}

}  // namespace

std::span<const PartitionName> partitions() {
  static constexpr std::array<PartitionName, 8> table{{
      {"equal", Partition::equal, "One share a thread, all of one size"},
      {"speed", Partition::speed, "Shares in proportion to speed, so that all end together"},
      {"cache", Partition::cache, "Shares in proportion to cache size"},
      {"aggregate", Partition::aggregate,
       "alpha of the speed share, and the rest of the cache share"},
      {"min_chunk", Partition::min_chunk, "Equal shares, on no more threads than there are chunks"},
      {"static", Partition::round_robin, "Chunks dealt round the threads beforehand"},
      {"dynamic", Partition::dynamic, "An idle thread fetches the next chunk"},
      {"guided", Partition::guided, "As dynamic, with chunks that shrink as the work runs out"},
  }};
  return table;
}

int Sharing::threads_for(std::uint64_t blocks, int available) const {
  if (partition != Partition::min_chunk) return available;
  return static_cast<int>(
      std::clamp<std::uint64_t>(divide_up(blocks, chunk.value_or(1)), 1, available));
}

ChunkScheduler::ChunkScheduler(const Sharing& sharing, std::uint64_t blocks,
                               std::span<const ThreadPlacement> placements)
    : sharing_(sharing),
      blocks_(blocks),
      threads_(placements.size()),
      own_(first_chunks(sharing, blocks, placements)) {}

Chunk ChunkScheduler::peek(int thread) const {
  Chunk chunk = sharing_.has_queue() ? Chunk{taken_, sharing_.chunk.value_or(1)} : own_[thread];
  const std::uint64_t left = blocks_ - std::min(chunk.first, blocks_);
  if (sharing_.partition == Partition::guided) {
    chunk.blocks = std::max(chunk.blocks, divide_up(left, threads_));
  }
  return {chunk.first, std::min(chunk.blocks, left)};
}

Chunk ChunkScheduler::next_for(int thread) {
  const Chunk chunk = peek(thread);
  if (sharing_.has_queue()) {
    taken_ += chunk.blocks;
  } else if (sharing_.partition == Partition::round_robin && sharing_.chunk) {
    own_[thread].first = (Bytes{chunk.first} + Bytes{*sharing_.chunk} * threads_).value;
  } else {
    own_[thread] = {};
  }
  return chunk;
}

}  // namespace mpesim
