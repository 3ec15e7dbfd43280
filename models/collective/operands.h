// Where each collective finds its input and leaves its result. Memory is counted in blocks of
// Problem::size, and blocks are in order of rank.

#pragma once

#include <cstdint>

#include "models/collective/collectives.h"

namespace mpesim {

namespace input {

void nothing(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory);

/// Rank r's data is in its block 0.
void own_first(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory);

/// Rank r's data is in its block r.
void own_in_place(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory);

/// Rank r's data is in the root's block r.
void all_at_root(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory);

/// A rank's data for rank r is in its block N + r.
void one_for_each(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory);

/// A rank's operands of a reduction are in its block 0, or in its first N blocks.
void vector(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory);
void vector_of_blocks(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory);

}  // namespace input

namespace result {

Checker nothing(const Problem& problem, std::uint64_t seed);

/// Rank r's data is in its block 0.
Checker own_first(const Problem& problem, std::uint64_t seed);

/// Rank r's data is in block r.
Checker all_at_root(const Problem& problem, std::uint64_t seed);
Checker all_everywhere(const Problem& problem, std::uint64_t seed);

/// The reduction of every rank's operands is in block 0.
Checker sum_at_root(const Problem& problem, std::uint64_t seed);
Checker sum_everywhere(const Problem& problem, std::uint64_t seed);

/// Block r of the reduction is in rank r's block r.
Checker own_block_of_sum(const Problem& problem, std::uint64_t seed);

/// The reduction of ranks 0 to r, or to r - 1, is in rank r's block 0.
Checker sum_up_to_own(const Problem& problem, std::uint64_t seed);
Checker sum_before_own(const Problem& problem, std::uint64_t seed);

/// Rank r's data for a rank is in that rank's block r.
Checker one_from_each(const Problem& problem, std::uint64_t seed);

}  // namespace result

}  // namespace mpesim
