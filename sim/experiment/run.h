#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "models/probe/recorder.h"
#include "models/workload/environment.h"
#include "sim/experiment/backend.h"
#include "sim/experiment/result.h"
#include "sim/results/trace/scene.h"

namespace mpesim {

/// Asks a broadcast algorithm that is not built in, by its name, for an order or for transfers.
using AskPlugin =
    std::function<Environment::Proposal(const std::string&, const Snapshot&, const Machine&)>;

class Run;

/// What a run has from the library's client, and what that wants beyond a row.
struct RunSettings {
  Files* files = nullptr;
  AskPlugin ask_plugin;
  bool details = false;
  bool explanation = false;
  std::optional<Path> trace;  ///< With an explanation: the folder for the run's events.
  trace::AskedWindow window;  ///< For those of its routers.
  std::function<void(Run&)> run_executable;  ///< Only a client that is linked to one has it.
};

/// What the point's broadcasts and collectives need. `point` and `ask_plugin` must outlive it.
Environment environment_of(const Point& point, const AskPlugin& ask_plugin);

/// One simulation, as its workload sees it.
class Run {
 public:
  /// `figures` are the columns that it may report. `recorder` is null unless it is explained.
  Run(const Point& point, Backend& backend, std::span<const Column> figures,
      const RunSettings& settings, Recorder* recorder);

  const Point& point() const { return point_; }
  /// For trials, which are no part of the result.
  Backend& backend() { return backend_; }
  Environment environment() const { return environment_of(point_, settings_.ask_plugin); }

  /// Notes the outcome and the time, and says whether it finished. Without a `workload`, it runs
  /// the point's traffic alone.
  bool simulate(Workload* workload);
  const Verdict& verdict() const { return verdict_; }

  /// For what the workload finds itself. Another try might end otherwise unless `is_repeatable`.
  void fail(Outcome outcome, std::string reason, bool is_repeatable = true);

  void report(std::string_view column, Json figure);
  void warn(std::string warning) { result_.warning = std::move(warning); }
  /// Adds a line to why it failed, unless `remedy` is empty.
  void advise(const std::string& remedy) {
    if (!remedy.empty()) result_.reason += '\n' + remedy;
  }
  const RunSettings& settings() const { return settings_; }
  bool wants_details() const { return settings_.details; }
  void add_details(const DetailTable& table, std::string lines);

  bool is_explained() const { return recorder_ != nullptr; }
  /// These two are only for a run that is explained.
  const Recorder& recorder() const { return *recorder_; }
  Json& explanation() { return result_.explanation; }

  Result take_result() { return std::move(result_); }

 private:
  const Point& point_;
  Backend& backend_;
  std::span<const Column> figures_;
  const RunSettings& settings_;
  Recorder* recorder_;
  Verdict verdict_;
  Result result_;
};

}  // namespace mpesim
