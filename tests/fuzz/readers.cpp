// For libFuzzer. The reader that $READER names must take any bytes, or refuse them with BadInput.

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include <cstdlib>
#include <stdexcept>

#include "sim/backends/tlm/tlm.h"
#include "sim/common/memory_files.h"
#include "sim/experiment/experiment.h"
#include "sim/workloads/program/goal.h"
#include "sim/workloads/traffic/tables.h"
#include "sim/workloads/workloads.h"

namespace mpesim {
namespace {

/// More are within the limits, but would slow the search.
constexpr std::uint64_t most_points = 8;
constexpr int most_nodes = 256;

MemoryFiles no_files({});

const KeyTable& keys() {
  static const Catalogue catalogue(builtin_workloads(), {tlm_backend});
  return catalogue.keys();
}

SharedSource source_of(std::string_view text) {
  return std::make_shared<Source>(Source{.text = std::string(text), .files = &no_files});
}

Study study_from(std::string_view text) { return read_study(keys(), read_config(source_of(text))); }

void check(Study study) {
  const Config config(std::move(study), Config::Check::nothing);
  for (std::uint64_t index = 0; index < std::min(config.points(), most_points); ++index) {
    config.describe(index);
    if (config.point(index).machine.nodes > most_nodes) break;
    config.point(config.overrides_of({index, true}));
  }
  if (!config.attachments().empty() || config.mentions("cipher.input") ||
      config.mentions("cipher.output")) {
    return;
  }
  // A results folder relies on this.
  const Json resolved = config.resolved();
  try {
    if (Config(study_from(dump(resolved, 2)), Config::Check::nothing).resolved() != resolved)
      std::abort();
  } catch (const BadInput& error) {
    throw std::logic_error(error.what());
  }
}

void read_as_config(std::string_view text) { check(study_from(text)); }

/// Each line is a --set. Far more of these than of whole files get as far as a point.
void read_as_options(std::string_view text) {
  ConfigOptions options{.files = &no_files};
  boost::split(options.sets, text, boost::is_any_of("\n"));
  std::erase(options.sets, "");
  check(read_study(keys(), empty_config(), options));
}

void read_as_goal(std::string_view text) { read_goal(source_of(text)); }

void read_as_trace(std::string_view text) { read_packet_trace(source_of(text)); }

auto chosen_reader() {
  const char* const chosen = std::getenv("READER");
  const std::string_view name = chosen == nullptr ? "" : chosen;
  if (name == "config") return read_as_config;
  if (name == "options") return read_as_options;
  if (name == "goal") return read_as_goal;
  if (name == "trace") return read_as_trace;
  throw std::invalid_argument("set READER to config, options, goal or trace");
}

}  // namespace
}  // namespace mpesim

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace mpesim;
  static const auto read = chosen_reader();
  try {
    read({data, size});
  } catch (const BadInput&) {
    return 0;
  }
  return 0;
}
