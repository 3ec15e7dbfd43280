#include "sim/sweep/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "sim/common/text.h"
#include "sim/system/console.h"

namespace mpesim {
namespace {

constexpr int bar_width = 24;
constexpr std::chrono::milliseconds redraw_interval{150};

std::string time_left(double seconds) {
  const auto whole = static_cast<std::uint64_t>(seconds + 1);
  if (whole < 60) return fmt::format("{} s left", whole);
  if (whole < 3600) return fmt::format("{} min {} s left", whole / 60, whole % 60);
  return fmt::format("{} h {} min left", whole / 3600, whole / 60 % 60);
}

}  // namespace

Progress::Progress(std::uint64_t total, bool wanted)
    : total_(total), on_terminal_(wanted && isatty(STDERR_FILENO) != 0) {}

void Progress::show(std::uint64_t done) {
  const Clock::time_point now = Clock::now();
  if (!on_terminal_ || now - drawn_ < redraw_interval) return;
  drawn_ = now;
  shown_ = true;
  const double elapsed = std::chrono::duration<double>(now - start_).count();
  const double share = static_cast<double>(done) / static_cast<double>(total_);
  tell("\r[{:<{}}] {} of {}  {}\x1B[K", std::string(static_cast<int>(share * bar_width), '#'),
       bar_width, with_commas(done), counted(total_, "point"),
       done == 0 ? "" : time_left(elapsed / share - elapsed));
}

void Progress::clear() {
  if (std::exchange(shown_, false)) tell("\r\x1B[K");
}

}  // namespace mpesim
