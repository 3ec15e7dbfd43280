#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "models/core/observer.h"
#include "models/core/verdict.h"
#include "models/workload/workload.h"
#include "sim/config/sweep/config.h"

namespace mpesim {

struct BackendKind;
struct WorkloadKind;

/// What is fixed when a back end is made. Points that agree on it can share one.
struct Structure {
  const BackendKind* backend = nullptr;
  InterconnectKind interconnect = InterconnectKind::crossbar;
  bool has_traffic = false;
  int capacity = 0;  ///< It runs any machine of up to this many nodes.
  Bytes data;  ///< What the nodes' bytes and operations take, in steps so large that few differ.
  int nics = 1;

  bool can_run(const Point& point) const;
  /// About what it takes of the host's memory.
  Bytes memory() const {
    return (Bytes{16U << 10} * nics + Bytes{has_traffic ? 8U << 10 : 0U}) * capacity + data;
  }

  // NOLINTNEXTLINE(readability-implicit-bool-conversion): it is in the generated code.
  auto operator<=>(const Structure&) const = default;
};

/// Capacities are rounded up, so that a few serve a whole sweep.
Structure structure_of(const Point& point, int most_nodes);

/// A model of the machine, which runs one point after another.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Runs until nothing more can happen. Without a `workload`, that is the point's traffic alone.
  virtual Verdict simulate(const Point& point, Workload* workload, Observer* observer) = 0;
  /// Whether a further point would give what it gives in a new process.
  virtual bool is_reusable() const { return true; }
};

/// A value of the key `model`. Only its name and `make` are required.
struct BackendKind {
  std::string_view name;
  /// With `traces`, an observer is also shown each packet of synthetic traffic.
  std::unique_ptr<Backend> (*make)(const Structure&, bool traces);

  Section (*section)() = nullptr;
  /// Refuses a point that it cannot run.
  void (*check)(Point&, const WorkloadKind&) = nullptr;
  /// Builds what the points from `first` up to `end` need, in up to `jobs` processes.
  void (*prepare)(const Config&, std::uint64_t first, std::uint64_t end, int jobs) = nullptr;
  /// A mark of what this host has changed in the model. It is empty if nothing is.
  std::string (*local_changes)() = nullptr;
  void (*write_waveform)(const Point&, const Path&) = nullptr;
  /// What to tell someone who asks for a trace, if it shows an observer no events.
  std::string_view lack_of_events;
};

/// What the key `model` sets.
struct ModelSettings {
  const BackendKind* backend = nullptr;
};

inline const BackendKind& backend_of(const Point& point) {
  return *point.settings.of<ModelSettings>().backend;
}

}  // namespace mpesim
