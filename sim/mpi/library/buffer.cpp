#include "sim/mpi/library/buffer.h"

#include <algorithm>

namespace mpesim::mpi {
namespace {

// A span cannot start at the null pointer.
constexpr std::uintptr_t first_address = 8;
constexpr std::size_t address_space = std::size_t{1} << 60;

unsigned char* byte_with(std::uintptr_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): with MPI_BOTTOM, offsets are addresses.
  return reinterpret_cast<unsigned char*>(address);
}

}  // namespace

unsigned char* Buffer::byte_at(MPI_Aint offset) const {
  return byte_with(reinterpret_cast<std::uintptr_t>(address) + offset);
}

ByteSpan Buffer::run() const {
  const bool is_one = type->is_dense() || (count == 1 && type->blocks.size() == 1);
  if (!is_one || size() == Bytes{}) return {};
  return {byte_at(type->blocks[0].offset), size().value};
}

/// Goes on for as long as `visit` returns true.
template <class Visit>
void Buffer::for_each_run(const Visit& visit) const {
  if (const ByteSpan whole = run(); whole.size() == size().value) {
    visit(whole);
    return;
  }
  for (MPI_Aint index = 0; index < count; ++index) {
    for (const auto& [offset, length] : type->blocks) {
      if (!visit(ByteSpan(byte_at(index * type->extent() + offset), length))) return;
    }
  }
}

void Buffer::pack(unsigned char* packed) const {
  for_each_run([&](ByteSpan part) {
    packed = std::copy_n(part.data(), part.size(), packed);
    return true;
  });
}

void Buffer::unpack(ConstByteSpan packed) const {
  for_each_run([&](ByteSpan part) {
    const std::size_t length = std::min(part.size(), packed.size());
    std::copy_n(packed.data(), length, part.data());
    packed = packed.subspan(length);
    return !packed.empty();
  });
}

ByteSpan node_memory() { return {byte_with(first_address), address_space}; }

Extent extent_of(ConstByteSpan bytes) {
  const auto address = reinterpret_cast<std::uintptr_t>(bytes.data());
  return {Bytes{std::max(address, first_address) - first_address}, Bytes{bytes.size()}};
}

}  // namespace mpesim::mpi
