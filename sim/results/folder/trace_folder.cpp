#include "sim/results/folder/trace_folder.h"

#include <fstream>

#include "sim/results/folder/figures.h"
#include "sim/results/folder/walkthrough_page.h"
#include "sim/results/trace/perfetto.h"
#include "sim/results/trace/replay.h"
#include "sim/results/trace/vcd.h"
#include "sim/results/trace/views.h"

namespace mpesim {
namespace {

Names trace_file_names() {
  Names names{"walkthrough.html", "timeline.png", "timeline.svg", "explanation.json"};
  for (const std::string prefix : {"", "baseline_"}) {
    for (const char* name : {"events.csv", "critical_path.csv", "routers.csv", "trace.vcd",
                             "trace.gtkw", "trace.json"}) {
      names.push_back(prefix + name);
    }
  }
  return names;
}

/// Lists the files that the last explanation wrote.
constexpr const char* record_file = ".explained";

bool is_explanation_file(const Path& folder, const std::string& name) {
  const Json written = Json::parse(std::ifstream(folder / record_file), nullptr, false);
  if (written.is_array()) return std::ranges::count(written, Json(name)) > 0;
  // Release 0.1 kept no list.
  return std::filesystem::exists(folder / "explanation.json") &&
         std::filesystem::exists(folder / "critical_path.csv");
}

/// A long replay must still answer Ctrl-C.
struct InterruptCheck final : trace::Listener {
  void on_event(const trace::Event& /*event*/) override { check_interrupt(); }
};

trace::Scene write_traces(const Path& folder, const trace::Run& run,
                          trace::SceneRecorder recorder) {
  const auto path = [&](const char* name) { return folder / (run.file_prefix + name); };
  std::ifstream events(path("events.csv"));
  std::ifstream critical_path(path("critical_path.csv"));
  std::ofstream vcd_file(path("trace.vcd"));
  std::vector<char> buffer(1 << 16);  // This file is by far the longest.
  std::ofstream json_file;
  json_file.rdbuf()->pubsetbuf(buffer.data(), std::ssize(buffer));
  json_file.open(path("trace.json"));

  std::ifstream steps(path("routers.csv"));  // Only a network has one.
  const trace::RouterSignals routers = trace::router_signals_in(steps, run.routers_until);

  InterruptCheck interrupts;
  trace::VcdWriter vcd(run, routers, vcd_file);
  trace::PerfettoWriter perfetto(run, critical_path, routers, json_file);
  replay(run, events, std::to_array<trace::Listener*>({&interrupts, &vcd, &perfetto, &recorder}));
  vcd_file.close();
  json_file.close();
  if (!vcd_file || !json_file) throw_errno("cannot write the traces");

  critical_path.clear();
  trace::Scene scene = recorder.take_scene(critical_path.seekg(0));
  write_file(path("trace.gtkw"), gtkwave_layout(run, scene.rows, routers));
  return scene;
}

}  // namespace

TraceFolder::TraceFolder(Path folder)
    : folder_(std::move(folder)),
      lock_(folder_, "mpesim-explain"),
      staging_(folder_ / ".explaining") {
  for (const std::string& name : trace_file_names()) {
    if (std::filesystem::exists(folder_ / name) && !is_explanation_file(folder_, name))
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

Json TraceFolder::replay(const Json& explanation, const Json& config,
                         const trace::AskedWindow& window) const {
  const std::vector<trace::Run> runs = trace::runs_of(explanation, config);
  const trace::Cycle first = first_cycle(runs, window);
  std::vector<trace::Scene> scenes;
  scenes.reserve(runs.size());
  for (const trace::Run& run : runs)
    scenes.push_back(write_traces(staging_, run, {run, first, window.last}));
  crop_together(scenes);
  return timeline_view(scenes, explanation, config);
}

void TraceFolder::add_page(const Json& walkthrough) const {
  write_file(staging_ / "walkthrough.html", walkthrough_page(walkthrough));
}

void TraceFolder::draw(const Json& timeline) const {
  run_python("draw_point", {staging_.string()}, timeline);
}

Names TraceFolder::publish() const {
  Names paths;
  Names written = trace_file_names();
  write_file(folder_ / record_file, dump(written));  // In case this is cut short.
  for (const std::string& name : trace_file_names()) {
    if (std::filesystem::exists(staging_ / name)) {
      std::filesystem::rename(staging_ / name, folder_ / name);
      paths.push_back((folder_ / name).string());
    } else {
      std::filesystem::remove(folder_ / name);
      std::erase(written, name);
    }
  }
  write_file(folder_ / record_file, dump(written));
  return paths;
}

}  // namespace mpesim
