#include "sim/results/folder/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>

#include "sim/system/console.h"
#include "sim/system/python.h"
#include "sim/system/sha256.h"

namespace mpesim {
namespace {

Names run_drawer(const Names& arguments, const Assignment& plot) {
  Json settings = plot.cell();
  for (const SharedLeaf& leaf : plot.leaves) {
    for (const Attachment& file : leaf->spelling.attachments) {
      const Json path = std::filesystem::absolute(file.source->name).string();
      std::ranges::replace(settings["style"], Json(file.path), path);
    }
  }
  return run_python("draw_results", arguments, settings);
}

}  // namespace

Names run_python(const std::string& module, const Names& arguments, const Json& settings) {
  const std::unique_ptr<Child> python = start_python(module, arguments);
  python->connection().send(dump(settings));
  python->connection().end_sending();
  Names lines;
  while (auto line = python->connection().receive()) lines.push_back(std::move(*line));
  const int status = python->wait();
  if (status < 0 && status != -SIGINT)
    tell("mpesim: the Python process that draws {}\n", describe_end(status));
  if (status != 0) throw DrawingFailed(status);
  return lines;
}

void remove_figures(const Path& folder, const char* record) {
  std::ifstream entries(folder / record);  // As helpers/publish.py writes them.
  for (std::string digest, name; entries >> digest >> std::ws && std::getline(entries, name);) {
    const Path path = folder / Path(name).filename();
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    if (sha256(content.view()) == digest) std::filesystem::remove(path);
  }
  std::filesystem::remove(folder / record);
}

void check_styles(const Assignment& plot) {
  if (plot.mentions("plot.style")) run_drawer({"--check"}, plot);
}

Names draw_figures(const Path& folder, const Assignment& plot) {
  return run_drawer({"--", folder.string()}, plot);
}

Names draw_reproduction(const Path& folder, const Json& plots, int jobs) {
  Names paths = run_python("draw_reproduction", {folder.string(), std::to_string(jobs)}, plots);
  std::ranges::sort(paths);
  return paths;
}

}  // namespace mpesim
