#include "sim/run/worker.h"

#include <sys/time.h>
#include <unistd.h>

#include <cmath>
#include <csignal>

#include "sim/run/bench.h"
#include "sim/run/experiment.h"
#include "sim/run/explain.h"
#include "sim/run/power.h"

namespace mpesim {
namespace {

/// Most results are only their figures, and are sent as no more than that.
Json encode(Result result) {
  Json json = Json::array({result.cycles.value, std::move(result.figures)});
  if (result.outcome != Outcome::ok || !result.explanation.is_null() || !result.traffic.empty() ||
      !result.annexes.empty()) {
    json.push_back({result.outcome, std::move(result.detail), std::move(result.explanation),
                    std::move(result.traffic), std::move(result.annexes), result.repeatable});
  }
  return json;
}

Result decode(Json& json) {
  Result result{.cycles = Cycles{json[0].get<std::uint64_t>()},
                .figures = std::move(json[1].get_ref<Row&>())};
  if (json.size() == 2) return result;
  Json& rest = json[2];
  rest[0].get_to(result.outcome);
  rest[1].get_to(result.detail);
  result.explanation = std::move(rest[2]);
  result.traffic = std::move(rest[3].get_ref<Row&>());
  rest[4].get_to(result.annexes);
  rest[5].get_to(result.repeatable);
  return result;
}

std::uint64_t to_number(const Errand& errand) {
  return 2 * errand.index + (errand.baseline ? 1 : 0);
}
Errand to_errand(std::uint64_t number) { return {number / 2, number % 2 == 1}; }

Result run_errand(const Config& config, const RunOptions& options, const Errand& errand,
                  Bench& bench) {
  try {
    const Overrides overrides = config.overrides_of(errand.index);
    const Point point = config.point(errand.baseline ? config.with_baseline(overrides) : overrides);
    Result result = options.explaining ? run_recorded(experiment_of(config), point, bench,
                                                      options.trace, errand.baseline)
                                       : experiment_of(config).run(point, bench);
    add_power(point, result);
    if (auto failure = bench.plugins().take_failure()) return mishap(Outcome::crashed, *failure);
    return result;
  } catch (const std::bad_alloc&) {
    return mishap(Outcome::crashed, "the worker ran out of memory");
  } catch (const std::exception& error) {
    return mishap(Outcome::crashed, error.what());
  }
}

/// SIGALRM will end this process, wherever it is stuck. Zero seconds call that off.
void set_alarm(double seconds) {
  const auto microseconds = static_cast<std::int64_t>(std::ceil(seconds * 1e6));
  const itimerval timer{
      .it_value = {microseconds / 1'000'000, static_cast<suseconds_t>(microseconds % 1'000'000)}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

[[noreturn]] void serve(const Config& config, const RunOptions& options, const Structure& structure,
                        Connection& parent) {
  dup2(STDERR_FILENO, STDOUT_FILENO);  // The kernel prints its warnings among the results.
  Bench bench(structure, options);
  if (options.timeout) bench.plugins().algorithms();  // Python's start is no point's time.
  bool retired = false;
  for (std::optional<std::string> line; !retired && (line = parent.receive());) {
    Json results = Json::array();
    for (const Json& errand : Json::parse(*line)) {
      if (options.timeout) set_alarm(*options.timeout);
      Result result = run_errand(config, options, to_errand(errand), bench);
      if (options.timeout) set_alarm(0);
      // An exception leaves the kernel unusable, and its time adds up over runs.
      retired = result.outcome == Outcome::crashed || !EventQueue::has_full_range();
      results.push_back(encode(std::move(result)));
      if (retired) break;
    }
    parent.send(dump(Json::array({std::move(results), retired})));
  }
  _exit(EXIT_SUCCESS);  // Destroying a large platform takes longer than most runs.
}

}  // namespace

Worker::Worker(const Config& config, const RunOptions& options, const Structure& structure)
    : structure_(structure),
      process_([&](Connection& parent) { serve(config, options, structure, parent); }) {}

void Worker::begin(std::span<const Errand> batch) {
  Json errands = Json::array();
  for (const Errand& errand : batch) errands.push_back(to_number(errand));
  process_.connection().send(dump(errands));
}

Result Worker::post_mortem() {
  const int status = process_.wait();
  if (status == -SIGALRM) return mishap(Outcome::limit, "it had not finished within --timeout");
  return mishap(Outcome::crashed, "the worker " + describe_end(status));
}

std::optional<Worker::Report> Worker::collect() {
  const std::optional<std::string> line = process_.connection().receive();
  if (!line) return std::nullopt;
  Json message = Json::parse(*line);
  Report report{.retired = message[1]};
  for (Json& result : message[0]) report.results.push_back(decode(result));
  return report;
}

}  // namespace mpesim
