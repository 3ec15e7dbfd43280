#include "sim/cli/request.h"

#include <fmt/core.h>
#include <unistd.h>

#include "sim/config/sweep/shipped.h"
#include "sim/results/folder/saved_run.h"
#include "sim/sweep/host_catalogue.h"
#include "sim/system/console.h"
#include "sim/system/disk.h"

namespace mpesim {
namespace {

Value config_of_folder(const Path& folder, const std::string& name, bool has_plugins) {
  const Json plugins = read_run(folder).value("plugins", Json::array());
  if (plugins.empty() || has_plugins) return saved_config(folder);
  throw BadInput(
      fmt::format("{} was run with a plugin, and a config alone never runs code; if "
                  "you trust its copy, add --plugin {}",
                  name, (folder / text_of(plugins.front())).string()));
}

}  // namespace

Value config_named(const std::string& name, bool has_plugins) {
  if (name == "-") {
    return read_yaml(
        std::make_shared<Source>(Source{.name = "standard input",
                                        .text = read_input("/dev/stdin", max_config_mib),
                                        .files = &disk()}));
  }
  // A folder that happens to have a shipped config's name does not hide it, unless it has results.
  const Path path = name;
  const Path folder = path.filename() == "run.json" ? path.parent_path() : path;
  if (std::filesystem::exists(folder / "run.json"))
    return config_of_folder(folder, name, has_plugins);

  const bool is_folder = std::filesystem::is_directory(path);
  if (std::filesystem::exists(path) && !is_folder)
    return read_config(read_source(disk(), path, max_config_mib));
  const char* const refusal =
      is_folder ? "the folder has no run.json, and no shipped config has that name"
                : "there is no such file, folder or shipped config";
  return read_config(shipped_config(name, refusal).file.source());
}

Experiment experiment_of(const Arguments& arguments, Config::Check check) {
  if (!arguments.operand && arguments.sets.empty() && arguments.sweeps.empty()) {
    throw BadInput(
        "a config is missing; give a file, or a name from `mpesim list configs`, or --set");
  }
  const ConfigOptions options{arguments.sets, arguments.sweeps,
                              arguments.plugin_contents.algorithms, &disk(),
                              arguments.plugin_contents.routings};
  const Value config = arguments.operand
                           ? config_named(*arguments.operand, !arguments.plugins.empty())
                           : empty_config();
  return {host_catalogue(), read_study(host_catalogue().keys(), config, options), check};
}

void warn_about(const Config& config) {
  for (const std::string& warning : config.warnings()) warn(warning);
}

RunOptions options_of(const Arguments& arguments) {
  return {.jobs = arguments.jobs,
          .plugin_files = arguments.plugins,
          // Rows that stream to the terminal show the progress themselves.
          .progress = arguments.format == Format::table || isatty(STDOUT_FILENO) == 0,
          .timeout = arguments.timeout,
          .memory = arguments.memory,
          .each_run = {.details = arguments.out.has_value(),
                       .run_executable = arguments.run_executable}};
}

void write_any_waveform(const Config& config, std::uint64_t index, const Arguments& arguments) {
  if (!arguments.waveform) return;
  if (arguments.timeout)
    throw BadInput("--timeout: it cannot stop a waveform; limit that with --set max_cycles=N");
  const Point point = config.point(index);
  const auto write = backend_of(point).write_waveform;
  if (write == nullptr) throw BadInput("--waveform: only the RTL has one; add --model rtl");
  write(point, *arguments.waveform);
}

}  // namespace mpesim
