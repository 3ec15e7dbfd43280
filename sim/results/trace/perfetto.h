#pragma once

#include <iosfwd>

#include "sim/results/trace/listener.h"
#include "sim/results/trace/router_signals.h"
#include "sim/results/trace/run.h"

namespace mpesim::trace {

/// Writes the Trace Event Format, which Perfetto reads. One microsecond there is one bus cycle.
class PerfettoWriter final : public Listener {
 public:
  /// `critical_path` has the text of critical_path.csv.
  PerfettoWriter(const Run& run, std::istream& critical_path, const RouterSignals& routers,
                 std::ostream& out);

  void on_event(const Event& event) override;
  void on_stretch(const Stretch& stretch) override;
  void on_message(const Message& message) override;
  void on_operation(const Posted& operation) override;
  void on_finish() override;

 private:
  /// Perfetto's process and thread. Thread numbers are global.
  struct Thread {
    int pid;
    int tid;
  };

  /// Holds the critical path.
  static constexpr Thread whole_run{1, 1};

  static Thread thread_of(Node node, Track track);
  static Thread messages_of(Node node);

  /// Adds an object with these fields, and the thread's. `fields` is from FMT_COMPILE.
  template <class Format, class... Values>
  void add(Thread thread, const Format& fields, const Values&... values);

  void add_routers(const RouterSignals& routers);
  void add_stages(Thread thread, const Wave& stages, const Wave& packets, Cycle end);
  void name_threads(Node node);
  void name_thread(Thread thread, std::string_view name);

  const Run& run_;
  std::ostream& out_;
  std::uint64_t ids_ = 0;  // Each pairs the two ends of a message or of an operation.
};

}  // namespace mpesim::trace
