#include "models/collective/operands.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "models/collective/parts/blocks.h"

namespace mpesim {
namespace {

using Data = std::vector<unsigned char>;

std::uint64_t own_stream(Rank rank) { return rank.value; }

Data data_of(const Problem& problem, std::uint64_t seed, Rank rank) {
  Data data(problem.size.value);
  fill_pattern(data, seed, own_stream(rank));
  return data;
}

/// Fills the first N blocks, each from the pattern stream that `stream_of` gives for its rank.
void fill_blocks(const Problem& problem, std::uint64_t seed, ByteSpan memory, auto stream_of) {
  for (int block = 0; block < problem.ranks; ++block) {
    fill_pattern(slice(memory, blocks(problem, block)), seed, stream_of(Rank{block}));
  }
}

std::uint64_t stream_between(Rank from, Rank to) {
  return static_cast<std::uint64_t>(from.value) * max_nodes + to.value;
}

std::optional<Extent> compare(ConstByteSpan memory, const Data& expected) {
  return first_difference(memory.first(expected.size()), expected);
}

Checker everywhere(Data expected) {
  return [expected = std::move(expected)](Rank /*rank*/, ConstByteSpan memory) {
    return compare(memory, expected);
  };
}

Checker only_at_root(Checker checker) {
  return [checker = std::move(checker)](Rank rank, ConstByteSpan memory) {
    return rank.value == 0 ? checker(rank, memory) : std::nullopt;
  };
}

/// The same reduction, of vectors of N blocks.
Problem of_all_blocks(Problem problem) {
  problem.size = all_blocks(problem);
  return problem;
}

/// Combines the vectors of ranks `first` to `end` - 1 into `sum`, which starts empty at rank 0.
Data summed(const Problem& problem, std::uint64_t seed, Data sum, int first, int end) {
  Data terms;
  for (Rank rank{first}; rank.value < end; ++rank.value) {
    terms.resize(problem.size.value);
    input::vector(problem, rank, seed, terms);
    if (rank.value > 0) problem.reduction.combine(sum, terms);
    sum.swap(terms);
  }
  return sum;
}

/// Rank r has the reduction of the first r + `own` ranks.
Checker prefix_sums(const Problem& problem, std::uint64_t seed, int own) {
  // To keep every rank's would take half as much memory again as the nodes have.
  constexpr int stride = 8;
  std::vector<Data> kept(1);
  for (int end = stride; end <= problem.ranks; end += stride)
    kept.push_back(summed(problem, seed, kept.back(), end - stride, end));
  return [=, kept = std::move(kept)](Rank rank, ConstByteSpan memory) {
    const int end = rank.value + own;
    return compare(memory, summed(problem, seed, kept[end / stride], end - end % stride, end));
  };
}

}  // namespace

namespace input {

void nothing(const Problem& /*problem*/, Rank /*rank*/, std::uint64_t /*seed*/,
             ByteSpan /*memory*/) {}

void own_first(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory) {
  fill_pattern(slice(memory, blocks(problem, 0)), seed, own_stream(rank));
}

void own_in_place(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory) {
  own_first(problem, rank, seed, slice(memory, blocks(problem, rank.value)));
}

void all_at_root(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory) {
  if (rank.value == 0) fill_blocks(problem, seed, memory, own_stream);
}

void one_for_each(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory) {
  fill_blocks(problem, seed, slice(memory, blocks(problem, problem.ranks, problem.ranks)),
              [&](Rank to) { return stream_between(rank, to); });
}

void vector(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory) {
  own_first(problem, rank, seed, memory);
  const auto& [type, op] = problem.reduction;
  type->make_operands(op, rank, problem.ranks, slice(memory, problem.whole()));
}

void vector_of_blocks(const Problem& problem, Rank rank, std::uint64_t seed, ByteSpan memory) {
  vector(of_all_blocks(problem), rank, seed, memory);
}

}  // namespace input

namespace result {

Checker nothing(const Problem& /*problem*/, std::uint64_t /*seed*/) {
  return [](Rank /*rank*/, ConstByteSpan /*memory*/) { return std::nullopt; };
}

Checker own_first(const Problem& problem, std::uint64_t seed) {
  return [problem, seed](Rank rank, ConstByteSpan memory) {
    return compare(memory, data_of(problem, seed, rank));
  };
}

Checker all_at_root(const Problem& problem, std::uint64_t seed) {
  return only_at_root(all_everywhere(problem, seed));
}

Checker all_everywhere(const Problem& problem, std::uint64_t seed) {
  Data all(all_blocks(problem).value);
  fill_blocks(problem, seed, all, own_stream);
  return everywhere(std::move(all));
}

Checker sum_at_root(const Problem& problem, std::uint64_t seed) {
  return only_at_root(sum_everywhere(problem, seed));
}

Checker sum_everywhere(const Problem& problem, std::uint64_t seed) {
  return everywhere(summed(problem, seed, {}, 0, problem.ranks));
}

Checker own_block_of_sum(const Problem& problem, std::uint64_t seed) {
  Data sum = summed(of_all_blocks(problem), seed, {}, 0, problem.ranks);
  return [problem, sum = std::move(sum)](Rank rank, ConstByteSpan memory) {
    const Extent own = blocks(problem, rank.value);
    std::optional<Extent> wrong =
        first_difference(slice(memory, own), slice(ConstByteSpan(sum), own));
    if (wrong) wrong->offset += own.offset;
    return wrong;
  };
}

Checker sum_up_to_own(const Problem& problem, std::uint64_t seed) {
  return prefix_sums(problem, seed, 1);
}

Checker sum_before_own(const Problem& problem, std::uint64_t seed) {
  return prefix_sums(problem, seed, 0);
}

Checker one_from_each(const Problem& problem, std::uint64_t seed) {
  return [problem, seed](Rank rank, ConstByteSpan memory) {
    Data expected(all_blocks(problem).value);
    fill_blocks(problem, seed, expected, [&](Rank from) { return stream_between(from, rank); });
    return compare(memory, expected);
  };
}

}  // namespace result

}  // namespace mpesim
