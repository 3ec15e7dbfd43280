#include "models/protocol/event_queue.h"

#include <algorithm>
#include <bit>

namespace mpesim {
namespace {

/// The kernel's time adds up over runs. Setting these ticks aside for earlier runs gives every run
/// the same range, whatever ran before it.
constexpr std::uint64_t reserved_ticks = std::uint64_t{1} << 56;

/// Enough for other people's processes to settle, yet two queues cannot wait on each other for
/// good.
constexpr int most_deltas_yielded = 32;

/// Buckets take turns, so on a large machine every one would grow to hold an event for each node.
constexpr std::size_t most_events_kept = 4096;

std::uint64_t kernel_ticks() { return sc_core::sc_time_stamp().value(); }

}  // namespace

EventQueue::EventQueue(const sc_core::sc_module_name& name) : sc_module(name) {
  using SC_CURRENT_USER_MODULE [[maybe_unused]] =
      EventQueue;  // SystemC 2.3 needs it; 3.0 does not.
  SC_METHOD(run);
  sensitive << wake_;
}

void EventQueue::reset(double clock_hz, Cycles horizon) {
  epoch_ = kernel_ticks();
  period_ = std::max<std::uint64_t>(1, sc_core::sc_time(1 / clock_hz, sc_core::SC_SEC).value());
  last_cycle_ = Cycles{(UINT64_MAX - std::max(epoch_, reserved_ticks)) / period_};
  horizon_ = work_horizon_ = std::min(horizon, last_cycle_);
  now_ = start_ = working_until_ = asleep_until_ = Cycles{};
  overran_ = work_overran_ = false;
  cause_ = no_span;
  short_delays_ = 0;
}

void EventQueue::delay_workload(Cycles start) {
  start_ = working_until_ = start;
  work_horizon_ = std::min(start + horizon_, last_cycle_);
  horizon_ = last_cycle_;
}

bool EventQueue::has_full_range() { return kernel_ticks() <= reserved_ticks; }

EventQueue::Bucket& EventQueue::any_bucket(Cycles delay) {
  const Cycles due = now() + delay;
  if (due > horizon_) {
    overran_ = true;
    dropped_.clear();
    return dropped_;
  }
  if (!running_) wake_at(due);
  return delay.value < ring_size ? near_bucket(delay) : distant_bucket(due);
}

EventQueue::Bucket& EventQueue::distant_bucket(Cycles due) {
  const auto later = distant_.lower_bound(due);
  if (later != distant_.end() && later->first == due) return later->second;
  if (!spare_) return distant_.try_emplace(later, due)->second;
  spare_.key() = due;
  spare_.mapped().clear();
  return distant_.insert(later, std::move(spare_))->second;
}

SpanId EventQueue::report_began(Span span) { return observer_->began(elapsed(), span, cause_); }

void EventQueue::run() {
  catch_up();
  running_ = true;
  short_delays_ = std::min(ring_size, saturating_sub(horizon_, now_).value);
  const bool finished = finish_cycle();
  running_ = false;
  short_delays_ = 0;
  if (const std::optional<Cycles> due = finished ? next_due() : now_) wake_at(*due);
}

bool EventQueue::finish_cycle() {
  while (true) {
    const auto stage = std::ranges::find_if_not(stages_, &Bucket::empty);
    if (stage == stages_.end()) break;

    // Processes outside this queue, such as SC_THREAD cores, act before anything is decided.
    if (stage != stages_.begin() && deltas_yielded_ < most_deltas_yielded &&
        sc_core::sc_pending_activity_at_current_time()) {
      ++deltas_yielded_;
      return false;
    }

    // What a batch schedules waits for the next one, so events in a batch never see each other's.
    batch_.swap(*stage);
    if (shuffler_) shuffler_->shuffle(batch_);
    for (const Event& event : batch_) {
      cause_ = event.cause;
      event.action();
    }
    batch_.clear();
    if (batch_.capacity() > most_events_kept) batch_ = Bucket();
  }
  deltas_yielded_ = 0;
  return true;
}

void EventQueue::catch_up() {
  const Cycles cycle = to_cycles(sc_core::sc_time::from_value(kernel_ticks() - epoch_));
  if (cycle == now_) return;
  now_ = cycle;

  Bucket& due = stages_.front();
  due.swap(ring_[now_.value % ring_size]);
  ring_in_use_ &= ~(std::uint64_t{1} << (now_.value % ring_size));
  if (!distant_.empty() && distant_.begin()->first == now_) {
    for (const Event& event : distant_.begin()->second) due.add(event);
    spare_ = distant_.extract(distant_.begin());
  }
}

void EventQueue::wake_now() { wake_at(now()); }

void EventQueue::wake_at(Cycles cycle) {
  wake_.notify(sc_core::sc_time::from_value(epoch_ + cycle.value * period_ - kernel_ticks()));
}

std::optional<Cycles> EventQueue::next_due() const {
  std::optional<Cycles> due;
  if (ring_in_use_ != 0) {
    const std::uint64_t from_now =
        std::rotr(ring_in_use_, static_cast<int>(now_.value % ring_size));
    due = now_ + Cycles{static_cast<std::uint64_t>(std::countr_zero(from_now))};
  }
  if (!distant_.empty()) due = std::min(due.value_or(Cycles::max()), distant_.begin()->first);
  return due;
}

}  // namespace mpesim
