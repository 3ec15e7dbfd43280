#include "sim/results/folder/trace_folder.h"

#include "sim/results/folder/figures.h"

namespace mpesim {
namespace {

Names trace_file_names() {
  Names names{"walkthrough.html", "timeline.png", "timeline.svg", "explanation.json"};
  for (const std::string prefix : {"", "baseline_"}) {
    for (const char* name :
         {"events.csv", "critical_path.csv", "trace.vcd", "trace.gtkw", "trace.json"}) {
      names.push_back(prefix + name);
    }
  }
  return names;
}

bool holds_an_explanation(const Path& folder) {
  return std::filesystem::exists(folder / "explanation.json") &&
         std::filesystem::exists(folder / "critical_path.csv");
}

}  // namespace

TraceFolder::TraceFolder(Path folder)
    : folder_(std::move(folder)),
      lock_(folder_, "mpesim-explain"),
      staging_(folder_ / ".explaining") {
  for (const std::string& name : trace_file_names()) {
    if (std::filesystem::exists(folder_ / name) && !holds_an_explanation(folder_))
      refuse_to_overwrite(folder_ / name, "`mpesim explain`");
  }
  std::filesystem::remove_all(staging_);  // What a killed run left.
  std::filesystem::create_directories(staging_);
}

TraceFolder::~TraceFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(staging_, ignored);
}

void TraceFolder::save(const Json& explanation) const {
  write_file(staging_ / "explanation.json", dump(explanation, 2) + '\n');
}

void TraceFolder::draw(const Json& settings) const {
  run_python("mpesim.trace", {staging_.string()}, settings);
}

Names TraceFolder::publish() const {
  Names paths;
  for (const std::string& name : trace_file_names()) {
    if (std::filesystem::exists(staging_ / name)) {
      std::filesystem::rename(staging_ / name, folder_ / name);
      paths.push_back((folder_ / name).string());
    } else {
      std::filesystem::remove(folder_ / name);
    }
  }
  return paths;
}

}  // namespace mpesim
