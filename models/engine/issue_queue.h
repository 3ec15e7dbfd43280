#pragma once

#include <map>
#include <optional>
#include <utility>

#include "models/core/fifo.h"
#include "models/engine/wiring.h"

namespace mpesim {

/// All that an engine has accepted and not begun, but for receives. Operations leave it in the
/// order posted, except that one may have to stay behind an unfinished one of its *series*: the
/// Bcasts and barriers of one group are a series, and so are the sends of one collective's context.
class IssueQueue {
 public:
  void push(const Job& job);

  /// Whether an operation could leave. If so, `pop` gives the oldest such.
  bool has_next() {
    if (!held_back_.empty()) hold_back_front();
    return !posted_.empty() || !resumed_.empty();
  }
  Job pop();

  /// A Bcast or barrier that was held back, and whose turn in its series has come.
  std::optional<Job> pop_resumed_chain();

  /// Keeps the rest of this operation's series in the queue, until it has `finished`.
  void hold_back_series(const Operation& operation);
  void finished(const Operation& operation);

  /// Of all in it but Bcasts.
  Bytes bytes() const { return bytes_; }

  /// Null if there is none, other than those that are held back.
  const Job* next_posted() const { return posted_.empty() ? nullptr : &posted_.front(); }

  void clear();

 private:
  using Series = std::pair<const Group*, std::uint32_t>;

  static std::optional<Series> series_of(const Operation& operation);
  void hold_back_front();

  Fifo<Job> posted_;
  std::map<Series, Fifo<std::pair<std::uint64_t, Job>>> held_back_;  // With their ages.
  std::map<std::uint64_t, Job> resumed_;  // By age. All are older than what is in `posted_`.
  std::uint64_t next_age_ = 0;
  Bytes bytes_;
};

}  // namespace mpesim
