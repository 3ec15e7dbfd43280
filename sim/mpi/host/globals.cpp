#include "sim/mpi/host/globals.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "sim/mpi/host/pages.h"

namespace mpesim::mpi {
namespace {

/// Above this, three system calls take less time than two copies.
constexpr std::size_t most_copied = 64 << 10;

void move_pages(ByteSpan from, unsigned char* to) {
  if (mremap(from.data(), from.size(), from.size(), MREMAP_MAYMOVE | MREMAP_FIXED, to) ==
      MAP_FAILED)
    throw std::bad_alloc();
}

/// As many pages, at the same offset within a page table, so that whole tables can be moved.
unsigned char* reserve_alike(ByteSpan place) {
  const std::size_t table = page_size() / sizeof(void*) * page_size();
  unsigned char* const room = reserve_pages(place.size() + table);
  return room +
         (reinterpret_cast<std::uintptr_t>(place.data()) - reinterpret_cast<std::uintptr_t>(room)) %
             table;
}

}  // namespace

Globals::Globals(const std::vector<ByteSpan>& variables, int ranks) : copies_(ranks) {
  for (const ByteSpan all : variables) {
    if (all.size() <= most_copied + 2 * page_size()) {
      copied_.push_back(all);
      continue;
    }
    const std::size_t head = -reinterpret_cast<std::uintptr_t>(all.data()) % page_size();
    const std::size_t tail = (all.size() - head) % page_size();
    copied_.insert(copied_.end(), {all.first(head), all.last(tail)});
    add_pages(all.subspan(head, all.size() - head - tail), ranks);
  }
  for (const ByteSpan part : copied_) initial_.insert(initial_.end(), part.begin(), part.end());
}

void Globals::add_pages(ByteSpan place, int ranks) {
  Pages& pages = moved_.emplace_back(Pages{place});
  pages.stored.resize(ranks);
  const std::vector<unsigned char> zeros(page_size());
  for (std::size_t offset = 0; offset < place.size(); offset += page_size()) {
    const ByteSpan page = place.subspan(offset, page_size());
    if (std::equal(page.data(), page.data() + page.size(), zeros.data())) continue;
    pages.nonzero.push_back(offset);
    pages.values.insert(pages.values.end(), page.begin(), page.end());
  }
}

void Globals::bring_in(int rank) {
  if (rank == resident_) return;
  if (copies_[rank].empty()) copies_[rank] = initial_;
  for (std::size_t offset = 0; const ByteSpan part : copied_) {
    if (resident_ >= 0) std::ranges::copy(part, copies_[resident_].data() + offset);
    std::copy_n(copies_[rank].data() + offset, part.size(), part.data());
    offset += part.size();
  }
  for (Pages& pages : moved_) move_in(pages, rank);
  resident_ = rank;
}

// While the place is empty, nothing may call the C library but for these moves: the executable
// holds some of its variables, and a new mapping could take the place.
void Globals::move_in(Pages& pages, int rank) const {
  const std::size_t size = pages.place.size();
  unsigned char*& wanted = pages.stored[rank];
  if (wanted == nullptr) {
    wanted = reserve_alike(pages.place);
    for (const unsigned char* values = pages.values.data();
         const std::size_t offset : pages.nonzero)
      std::copy_n(std::exchange(values, values + page_size()), page_size(), wanted + offset);
  }
  if (resident_ >= 0) move_pages(pages.place, pages.stored[resident_]);
  move_pages({wanted, size}, pages.place.data());
  // The addresses stay the rank's, for when it is moved out.
  if (mmap(wanted, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
    throw std::bad_alloc();
}

}  // namespace mpesim::mpi
