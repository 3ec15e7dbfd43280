#include "sim/results/folder/journal.h"

#include <fmt/core.h>

#include <algorithm>

namespace mpesim {

Path Journal::path_in(const Path& folder, const std::string& identity) {
  return folder / fmt::format(".{}.mpesim-journal", identity);
}

bool Journal::any_in(const Path& folder) {
  return std::any_of(std::filesystem::directory_iterator(folder), {},
                     [](const Path& path) { return path.extension() == ".mpesim-journal"; });
}

Journal::Journal(Path path, bool resumes)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "ab")) {
  if (!file_) throw_errno("cannot write " + path_.string());
  worth_keeping_ = std::filesystem::file_size(path_) > 0;
  if (!worth_keeping_) return;
  if (resumes) earlier_.open(path_);
  append("\n");  // The earlier run may have ended in mid-line.
}

Journal::~Journal() {
  if (!worth_keeping_) std::remove(path_.c_str());
}

std::optional<FinishedPoint> Journal::recall(std::uint64_t index) {
  const auto has_passed = [&] {
    return !read_ahead_.empty() && read_ahead_.rbegin()->first >= index + sweep_window;
  };
  std::string line;
  while (!read_ahead_.contains(index) && !has_passed() && std::getline(earlier_, line)) {
    std::optional<FinishedPoint> point = FinishedPoint::from_line(line);
    if (point && point->repeatable && point->index >= index)
      read_ahead_.emplace(point->index, std::move(*point));
  }
  auto found = read_ahead_.extract(index);
  if (!found) return std::nullopt;
  return std::move(found.mapped());
}

void Journal::keep(std::span<const FinishedPoint> points) {
  std::string lines;
  for (const FinishedPoint& point : points) {
    if (point.repeatable) lines += point.line();
  }
  worth_keeping_ = worth_keeping_ || !lines.empty();
  append(lines);
}

void Journal::append(std::string_view text) {
  write_to(file_.get(), text);
  if (std::fflush(file_.get()) != 0) throw_errno("cannot write " + path_.string());
}

}  // namespace mpesim
