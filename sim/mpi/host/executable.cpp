#include "sim/mpi/host/executable.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <iostream>

#include "sim/system/tool.h"

namespace mpesim::mpi {
namespace {

template <class T>
T* at_address(std::uintptr_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): ELF has numbers.
}

/// Those of the executable, which has no name; of the exception that is being handled; and of the
/// OpenMP region that is running.
int add_thread_locals(dl_phdr_info* object, std::size_t /*size*/, void* variables) {
  const std::string name = Path(object->dlpi_name).filename();
  const bool is_wanted = name.empty() || name.starts_with("libstdc++") ||
                         name.starts_with("libc++abi") || name.starts_with("libgomp");
  for (const ElfW(Phdr) & segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    if (!is_wanted || segment.p_type != PT_TLS || object->dlpi_tls_data == nullptr) continue;
    static_cast<std::vector<ByteSpan>*>(variables)->emplace_back(
        static_cast<unsigned char*>(object->dlpi_tls_data), segment.p_memsz);
  }
  return 0;
}

}  // namespace

Executable::Executable(Main main) : main_(main) {
  dl_phdr_info first{};
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t /*size*/, void* found) {
        *static_cast<dl_phdr_info*>(found) = *object;
        return 1;
      },
      &first);
  base_ = first.dlpi_addr;
  segments_ = {first.dlpi_phdr, first.dlpi_phnum};

  // The loader has made the start of the writable part read-only.
  const auto fixed = std::ranges::find(segments_, PT_GNU_RELRO, &ElfW(Phdr)::p_type);
  const std::uintptr_t writable = fixed != segments_.end() ? fixed->p_vaddr + fixed->p_memsz : 0;
  for (const ElfW(Phdr) & segment : segments_) {
    const std::uintptr_t begin = std::max(segment.p_vaddr, writable);
    const std::uintptr_t end = segment.p_vaddr + segment.p_memsz;
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0 && begin < end)
      globals_.emplace_back(at_address<unsigned char>(base_ + begin), end - begin);
  }
  add_library_variables();
}

void Executable::add_library_variables() {
  const auto add_stream = [&](auto& stream) {
    if (!is_global(&stream))
      globals_.emplace_back(reinterpret_cast<unsigned char*>(&stream), sizeof(stream));
  };
  add_stream(std::cin);
  for (std::ostream* stream : {&std::cout, &std::cerr, &std::clog}) add_stream(*stream);
  dl_iterate_phdr(add_thread_locals, &globals_);
}

bool Executable::is_global(const void* address) const {
  return std::ranges::any_of(globals_, [&](ByteSpan it) {
    return std::less_equal<const void*>()(it.data(), address) &&
           std::less<const void*>()(address, it.data() + it.size());
  });
}

bool Executable::contains(const void* address) const {
  const std::uintptr_t place = reinterpret_cast<std::uintptr_t>(address) - base_;
  return std::ranges::any_of(segments_, [&](const ElfW(Phdr) & it) {
    return it.p_type == PT_LOAD && place - it.p_vaddr < it.p_memsz;
  });
}

template <class Function>
std::span<const Function> Executable::functions(ElfW(Sxword) array, ElfW(Sxword) size) const {
  const auto dynamic = std::ranges::find(segments_, PT_DYNAMIC, &ElfW(Phdr)::p_type);
  const auto value_of = [&](ElfW(Sxword) tag) {
    const auto* entry = at_address<const ElfW(Dyn)>(base_ + dynamic->p_vaddr);
    while (entry->d_tag != tag && entry->d_tag != DT_NULL) ++entry;
    return entry->d_un.d_val;
  };
  return {at_address<const Function>(base_ + value_of(array)), value_of(size) / sizeof(Function)};
}

int Executable::start(int argc, char** argv) const {
  using Constructor = void (*)(int, char**, char**);
  for (const Constructor construct : functions<Constructor>(DT_INIT_ARRAY, DT_INIT_ARRAYSZ))
    construct(argc, argv, environ);
  return main_(argc, argv, environ);
}

void Executable::run_destructors() const {
  const auto all = functions<void (*)()>(DT_FINI_ARRAY, DT_FINI_ARRAYSZ);
  std::for_each(all.rbegin(), all.rend(), [](auto destroy) { destroy(); });
}

std::vector<std::string> Executable::lines_of(std::span<const void* const> addresses) const {
  Names words{"addr2line", "--basenames", "--exe", std::filesystem::read_symlink("/proc/self/exe")};
  // A return address is that of the instruction after the call.
  for (const void* const address : addresses)
    words.push_back(fmt::format("{:x}", reinterpret_cast<std::uintptr_t>(address) - base_ - 1));
  words.emplace_back("0");  // With no address, it would read them from standard input.

  Names lines;
  try {
    lines = run_tool(words);
  } catch (const std::runtime_error&) {  // The message that wants them matters more.
  }
  lines.resize(addresses.size());
  for (std::string& line : lines) {
    line = line.substr(0, line.find(" (discriminator"));
    const bool is_known = !line.empty() && !line.ends_with('?') && !line.ends_with(":0");
    line = is_known ? fmt::format(" at {}", line) : "";
  }
  return lines;
}

}  // namespace mpesim::mpi
