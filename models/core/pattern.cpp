#include "models/core/pattern.h"

#include <algorithm>
#include <functional>

#include "models/core/random.h"

namespace mpesim {

void fill_pattern(ByteSpan bytes, std::uint64_t seed, std::uint64_t stream) {
  Random random(seed, stream);
  const auto fill = [&](ByteSpan word) {
    const std::uint64_t bits = random.next();
    for (std::size_t index = 0; index < word.size(); ++index) word[index] = bits >> 8 * index;
  };
  // In these steps, the compiler can take many bytes at once.
  const std::size_t whole = bytes.size() / 8 * 8;
  for (std::size_t start = 0; start < whole; start += 8) fill(bytes.subspan(start, 8));
  fill(bytes.subspan(whole));
  for (unsigned char& byte : bytes) byte = std::max<unsigned char>(byte, 1);
}

std::optional<Extent> first_difference(ConstByteSpan actual, ConstByteSpan expected) {
  if (std::equal(actual.begin(), actual.end(), expected.begin())) return std::nullopt;
  const auto [wrong, right] = std::mismatch(actual.begin(), actual.end(), expected.begin());
  const auto end = std::mismatch(wrong, actual.end(), right, std::not_equal_to{}).first;
  return Extent{Bytes(wrong - actual.begin()), Bytes(end - wrong)};
}

}  // namespace mpesim
