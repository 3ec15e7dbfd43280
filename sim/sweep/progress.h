#pragma once

#include <chrono>
#include <cstdint>

namespace mpesim {

/// A bar with the time left, on standard error. It shows only on a terminal, and only in a run
/// that is long enough to need it.
class Progress {
 public:
  Progress(std::uint64_t total, bool wanted);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::uint64_t done);

  /// Makes way for other text.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t total_;
  bool on_terminal_;
  bool shown_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace mpesim
