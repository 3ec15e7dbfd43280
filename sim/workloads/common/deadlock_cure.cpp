#include "sim/workloads/common/deadlock_cure.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

namespace mpesim {
namespace {

/// The size of a send that is stuck: the smallest that doubles `limit` if one does, so that a few
/// trials reach any size.
std::optional<Bytes> next_eager_limit(const Verdict& deadlock, Bytes limit) {
  std::set<Bytes> sizes;
  for (const Wait& wait : deadlock.waits) {
    if (wait.offered) sizes.insert(std::max(*wait.offered, Bytes{1}));
  }
  if (sizes.empty() || *sizes.rbegin() <= limit) return std::nullopt;
  const auto doubled = sizes.lower_bound(limit * 2);
  return doubled != sizes.end() ? *doubled : *sizes.rbegin();
}

std::optional<Bytes> eager_cure(Verdict verdict, EngineSettings engine, const EngineTrial& trial) {
  constexpr int most_trials = 16;
  for (int tried = 0; tried < most_trials && verdict.outcome == Outcome::deadlock; ++tried) {
    const std::optional<Bytes> limit = next_eager_limit(verdict, engine.eager_bytes);
    if (!limit) break;
    engine.eager_bytes = *limit;
    verdict = trial(engine);
    if (!failed(verdict.outcome)) return limit;
  }
  return std::nullopt;
}

std::string eager_advice(std::string_view besides, Bytes limit) {
  return fmt::format(
      "it finishes with {}`engine.eager_bytes: {}`, but MPI does not promise to buffer a send",
      besides, limit.value);
}

}  // namespace

std::string cure_for(const Verdict& deadlock, const EngineSettings& engine,
                     const EngineTrial& trial) {
  const EngineSettings independent{Sends::independent, engine.eager_bytes};
  std::optional<Verdict> passing;
  if (engine.sends == Sends::in_order) {
    passing = trial(independent);
    if (!failed(passing->outcome)) return "it finishes with `engine.sends: independent`";
  }
  if (const auto limit = eager_cure(deadlock, engine, trial)) return eager_advice("", *limit);
  if (const auto limit = passing ? eager_cure(*passing, independent, trial) : std::nullopt)
    return eager_advice("`engine.sends: independent` and ", *limit);
  return {};
}

}  // namespace mpesim
