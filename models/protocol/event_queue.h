#pragma once

#include <systemc>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include "models/core/observer.h"
#include "models/core/random.h"
#include "models/protocol/callback.h"
#include "models/protocol/plain_list.h"

namespace mpesim {

/// The parts of a cycle. One runs only when all before it have nothing left to do, so a decision
/// sees everything that the cycle brings, in whatever order it came.
enum class Stage : std::uint8_t {
  deliver,   ///< Delays end, and messages arrive.
  post,      ///< Cores post what has become ready.
  grant,     ///< Engines give out their receive ports.
  transmit,  ///< And their transmit ports.
  hold,      ///< They tell senders which requests must wait.
  link,      ///< The interconnect gives out its links.
  sample,    ///< The status register is read.
  pass,      ///< What must wait steps aside in its issue queue.
};

/// The one process that drives every model. It has no ticking clock: it sleeps until the next cycle
/// in which something happens. Actions are lambdas that capture at most three words.
class EventQueue : public sc_core::sc_module {
 public:
  explicit EventQueue(const sc_core::sc_module_name& name);

  /// Makes the present moment cycle 0. Nothing will happen after cycle `horizon`, or after the
  /// last cycle that the kernel's time can hold.
  void reset(double clock_hz, Cycles horizon = Cycles::max());

  /// For a run with traffic in the background. The workload begins in cycle `start`, and the
  /// horizon that was given to `reset` counts from then, and limits only the workload.
  void delay_workload(Cycles start);

  /// Ends the run: nothing that is scheduled from now on will happen after this cycle.
  void halt() {
    horizon_ = now();
    short_delays_ = 0;
  }

  /// Whether the kernel's time is still young enough for a run to have its full range.
  static bool has_full_range();

  /// The workload's last cycle, as `elapsed` counts.
  Cycles horizon() const { return saturating_sub(work_horizon_, start_); }

  /// Whether something was due beyond the horizon; and whether that was a node's own work.
  bool overran() const { return overran_ || work_overran_; }
  bool work_overran() const { return work_overran_; }

  Cycles now() {
    if (!running_) [[unlikely]]
      catch_up();
    return now_;
  }

  /// The cycles since the workload began; 0 until then.
  Cycles elapsed() { return saturating_sub(now(), start_); }
  /// Whether the workload's cycle 0 has come.
  bool has_begun() { return now() >= start_; }

  /// When the last work that was given to `spend` ends.
  Cycles working_until() const { return working_until_; }
  Cycles work_ahead() { return saturating_sub(working_until_, now()); }

  /// Rounded up to whole cycles.
  Cycles to_cycles(const sc_core::sc_time& time) const {
    // Most transport calls have no delay, and so are spared the division.
    return Cycles{time.value() == 0 ? 0 : (time.value() - 1) / period_ + 1};
  }
  sc_core::sc_time to_time(Cycles cycles) const {
    return sc_core::sc_time::from_value((cycles * period_).value);
  }

  template <class Action>
  void in_stage(Stage stage, const Action& action) {
    if (!running_) [[unlikely]]
      wake_now();
    stages_[static_cast<std::size_t>(stage)].add(action, cause_);
  }

  template <class Action>
  void after(Cycles delay, const Action& action) {
    bucket_after(delay).add(action, cause_);
  }

  /// As `after`, for a delay that is a node's own work, which an observer is shown.
  template <class Action>
  void spend(const Span& span, const Action& action) {
    const SpanId cause = observer_ == nullptr ? no_span : report_began(span);
    const Cycles end = now() + span.length;
    if (end > work_horizon_) {
      work_overran_ = true;
      return;
    }
    working_until_ = std::max(working_until_, end);
    bucket_after(span.length).add(action, cause);
  }

  /// As `after`, for a core that sleeps.
  template <class Action>
  void sleep(Cycles delay, const Action& action) {
    asleep_until_ = std::max(asleep_until_, now() + delay);
    after(delay, action);
  }
  Cycles asleep_until() const { return asleep_until_; }

  /// The span that led to the present event. A module that serves many senders in one event keeps
  /// each one's, and resumes it when it passes their message on.
  SpanId cause() const { return cause_; }
  void resume(SpanId cause) { cause_ = cause; }

  void observe(Observer* observer) { observer_ = observer; }
  Observer* observer() const { return observer_; }

  void report_posted(NodeId node, const Operation& operation, OperationKey key) {
    if (observer_ != nullptr) [[unlikely]]
      observer_->posted(elapsed(), node, operation, key);
  }
  void report_done(NodeId node, const Operation& operation, OperationKey key = nullptr) {
    if (observer_ != nullptr) [[unlikely]]
      observer_->completed(elapsed(), node, operation, key, cause_);
  }

  /// Runs the events of each stage in a random order, to show that no result depends on it.
  void shuffle(std::optional<Random> random) { shuffler_ = random; }

 private:
  struct Event {
    Callback<void(), 3> action;
    SpanId cause;
  };
  using Bucket = PlainList<Event>;

  /// Most delays are short, so they go in a ring of buckets, with a bit for each one in use.
  static constexpr std::uint64_t ring_size = 64;

  Bucket& bucket_after(Cycles delay) {
    return delay.value < short_delays_ ? near_bucket(delay) : any_bucket(delay);
  }
  Bucket& near_bucket(Cycles delay) {
    if (delay == Cycles{}) return stages_.front();
    const std::uint64_t slot = (now_.value + delay.value) % ring_size;
    ring_in_use_ |= std::uint64_t{1} << slot;
    return ring_[slot];
  }

  Bucket& any_bucket(Cycles delay);
  Bucket& distant_bucket(Cycles due);
  [[gnu::cold]] SpanId report_began(Span span);
  void run();
  bool finish_cycle();
  void catch_up();
  void wake_now();
  void wake_at(Cycles cycle);
  std::optional<Cycles> next_due() const;

  std::array<Bucket, static_cast<std::size_t>(Stage::pass) + 1> stages_;
  std::array<Bucket, ring_size> ring_;
  std::uint64_t ring_in_use_ = 0;
  std::uint64_t short_delays_ = 0;  // A delay below this needs no wake-up, and ends in time.
  std::map<Cycles, Bucket> distant_;
  std::map<Cycles, Bucket>::node_type spare_;  // The last to fall due, kept for its memory.
  Bucket batch_;
  Bucket dropped_;

  sc_core::sc_event wake_;
  std::uint64_t epoch_ = 0;   // The kernel's time at cycle 0, in its own ticks.
  std::uint64_t period_ = 1;  // In the same ticks.
  Cycles now_;
  Cycles start_;
  Cycles last_cycle_;  // That the kernel's time can hold.
  Cycles horizon_;
  Cycles work_horizon_;
  Cycles working_until_;
  Cycles asleep_until_;
  int deltas_yielded_ = 0;
  bool running_ = false;
  bool overran_ = false;
  bool work_overran_ = false;

  Observer* observer_ = nullptr;
  SpanId cause_ = no_span;
  std::optional<Random> shuffler_;
};

}  // namespace mpesim
