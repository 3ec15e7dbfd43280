#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "models/collective/transfers.h"
#include "models/core/pattern.h"

namespace mpesim {

struct CollectiveAlgorithm {
  std::string_view name;
  const TransferRule* rule;

  /// The bytes that a rank needs, scratch included.
  Bytes (*memory)(const Problem&, Rank);

  /// No transfer is longer.
  Bytes (*largest_message)(const Problem&);

  std::string_view summary;
};

/// The first wrong run of a rank's result, if there is one.
using Checker = std::function<std::optional<Extent>(Rank, ConstByteSpan memory)>;

/// An operation on every rank. `Problem::size` is one rank's block, or the vector of a reduction
/// that is not scattered.
struct Collective {
  std::string_view name;
  std::vector<CollectiveAlgorithm> algorithms;
  bool rooted;
  bool sized;  ///< False for the barrier, which ignores `Problem::size`.
  std::string_view summary;

  /// Writes a rank's input into its cleared memory.
  void (*load)(const Problem&, Rank, std::uint64_t seed, ByteSpan memory);

  /// Work that the ranks share, such as the expected sum, is done once, in making it.
  Checker (*checker)(const Problem&, std::uint64_t seed);

  bool reduces = false;  ///< Whether it combines elements, by `Problem::reduction`.
};

/// Every built-in collective. Parsing, help, the schema and the tests all read this table.
std::span<const Collective> collectives();

/// What `algorithm: auto` picks on a crossbar, from the latencies, the words and the ranks.
const CollectiveAlgorithm& automatic_algorithm(const Collective& collective,
                                               const Problem& problem);

}  // namespace mpesim
