#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <new>

namespace mpesim::mpi {

inline std::size_t page_size() {
  static const std::size_t size = sysconf(_SC_PAGESIZE);
  return size;
}

/// Zeros that take no memory until they are used, and then a small page at a time.
inline unsigned char* reserve_pages(std::size_t size) {
  void* const pages = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  madvise(pages, size, MADV_NOHUGEPAGE);
  return static_cast<unsigned char*>(pages);
}

}  // namespace mpesim::mpi
