#include "sim/backends/rtl/verilate.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>
#include <set>
#include <sstream>

#include "sim/backends/rtl/sources.h"
#include "sim/system/cache.h"
#include "sim/system/tool.h"

namespace mpesim {
namespace {

std::string variable(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

/// The place, size and time of the first file of this name in one of the `folders`.
std::string stamp_of(const std::string& program, const std::string& folders) {
  std::istringstream list(folders);
  for (std::string folder; std::getline(list, folder, ':');) {
    std::error_code absent;
    const Path path = std::filesystem::canonical(Path(folder) / program, absent);
    if (absent || !std::filesystem::is_regular_file(path)) continue;
    return fmt::format("{} {} {}", path.string(), std::filesystem::file_size(path),
                       std::filesystem::last_write_time(path).time_since_epoch().count());
  }
  return {};
}

/// Changes when Verilator or the compiler does. Verilator is known by its files, since it takes
/// longer to give its version than most points take to run.
const std::string& toolchain() {
  static const std::string stamps = [] {
    const std::string path = variable("PATH");
    const std::string root = variable("VERILATOR_ROOT");
    const std::string binary = variable("VERILATOR_BIN", "verilator_bin");
    return fmt::format("{} {} {} {}", stamp_of("verilator", path), root,
                       stamp_of(binary, root.empty() ? path : root + "/bin:" + path),
                       stamp_of("c++", path));
  }();
  return stamps;
}

/// Compiles `files` as one, since most of the time would go on Verilator's headers.
void compile_together(const Path& folder, const Names& files, const Names& options) {
  write_file(folder / "all.cpp",
             fmt::format("#include \"{}\"\n", fmt::join(files, "\"\n#include \"")));
  const std::string root = run_tool({"verilator", "--getenv", "VERILATOR_ROOT"}).at(0);
  Names words{"c++", "-std=c++17", "-fPIC", "-fvisibility=hidden", "-pthread", "-w", "all.cpp"};
  words.insert(words.end(), {"-I" + root + "/include", "-I" + root + "/include/vltstd"});
  words.insert(words.end(), options.begin(), options.end());
  run_tool(words, folder);
}

/// A part of Verilator's own library, which every design shares.
Path verilator_runtime(const Names& files) {
  const std::string version = run_tool({"verilator", "--version"}).at(0);
  const auto make = [&](const Path& folder) {
    compile_together(folder, files, {"-c", "-o", "runtime.o"});
  };
  return CachedFile("runtime.o", version + toolchain() + files.back(), "", make).get();
}

CachedFile library_of(const Design& design, bool traces) {
  // Unrolled loops and expanded wide operations would triple the time to compile.
  Names words{"verilator",      "--cc", "--Mdir",      "verilated",  "--top-module", "testbench",
              "--unroll-stmts", "1",    "-fno-expand", "-Wno-fatal", "--timescale",  "1ps/1ps",
              "verilator.vlt"};
  if (traces) words.insert(words.end(), {"--trace", "--trace-structs"});
  for (const auto& [name, value] : design.parameters())
    words.push_back(fmt::format("-G{}={}", name, value));
  const RtlSources& sources = RtlSources::get();
  for (const std::string& name : sources.machine()) words.push_back(name);
  words.emplace_back("testbench.sv");

  const Names options{fmt::format("-O{}", variable("MPESIM_RTL_OPTIMISE", "1")),
                      fmt::format("-DVM_TRACE={:d}", traces), "-Iverilated", "-shared",
                      "-omachine.so"};
  const auto make = [=, &sources](const Path& folder) {
    sources.write_into(folder);
    run_tool(words, folder);
    Names files{"harness.cpp"};
    for (const Path& path : std::filesystem::directory_iterator(folder / "verilated")) {
      if (path.extension() == ".cpp") files.push_back(path.filename());
    }
    Names with_runtime = options;
    with_runtime.push_back(verilator_runtime({"verilated.cpp", "verilated_threads.cpp"}));
    if (traces) with_runtime.push_back(verilator_runtime({"verilated_vcd_c.cpp"}));
    compile_together(folder, files, with_runtime);
  };
  return {
      "machine.so",
      fmt::format("{} {} {} {}", toolchain(), fmt::join(words, " "), fmt::join(options, " "),
                  sources.contents()),
      fmt::format("Building the RTL for {}{}", design.describe(), traces ? ", with tracing" : ""),
      make};
}

}  // namespace

std::unique_ptr<rtl::Pins> verilated(const Design& design, bool traces) {
  const Path path = library_of(design, traces).get();
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const make = library != nullptr ? dlsym(library, "mpesim_make_pins") : nullptr;
  if (make == nullptr)
    throw std::runtime_error(fmt::format("{}; remove it, and it will be built again", dlerror()));
  return std::unique_ptr<rtl::Pins>(reinterpret_cast<decltype(&mpesim_make_pins)>(make)());
}

void verilate(const Config& config, std::uint64_t first, std::uint64_t end, int jobs) {
  std::set<Design> designs;

  const auto add = [&](const Point& point) {
    if (runs_on_rtl(point)) designs.insert(Design::of(point));
  };
  for (std::uint64_t index = first; index < end; ++index) {
    add(config.point(index));
    if (config.has_baseline()) add(config.point(config.overrides_of({index, true})));
  }

  std::vector<CachedFile> libraries;
  libraries.reserve(designs.size());
  for (const Design& design : designs) libraries.push_back(library_of(design, false));
  make_all(libraries, jobs);
}

}  // namespace mpesim
