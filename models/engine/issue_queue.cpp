#include "models/engine/issue_queue.h"

#include <algorithm>

namespace mpesim {

std::optional<IssueQueue::Series> IssueQueue::series_of(const Operation& operation) {
  if (is_collective(operation)) return Series{operation.group, 0};
  if (operation.context != 0 && operation.context < first_program_context)
    return Series{nullptr, operation.context};
  return std::nullopt;
}

void IssueQueue::push(const Job& job) {
  if (!is_collective(job.operation)) bytes_ += job.operation.buffer.size;
  posted_.push(job);
}

void IssueQueue::hold_back_front() {
  while (!posted_.empty()) {
    const std::optional<Series> series = series_of(posted_.front().operation);
    const auto held = series ? held_back_.find(*series) : held_back_.end();
    if (held == held_back_.end()) return;
    held->second.push({next_age_++, posted_.pop()});
  }
}

Job IssueQueue::pop() {
  const Job job = resumed_.empty() ? posted_.pop() : resumed_.extract(resumed_.begin()).mapped();
  if (!is_collective(job.operation)) bytes_ -= job.operation.buffer.size;
  return job;
}

std::optional<Job> IssueQueue::pop_resumed_chain() {
  const auto chain = std::ranges::find_if(
      resumed_, [](const auto& it) { return is_collective(it.second.operation); });
  if (chain == resumed_.end()) return std::nullopt;
  return resumed_.extract(chain).mapped();
}

void IssueQueue::hold_back_series(const Operation& operation) {
  if (const std::optional<Series> series = series_of(operation)) held_back_.try_emplace(*series);
}

void IssueQueue::finished(const Operation& operation) {
  if (held_back_.empty()) return;
  const std::optional<Series> series = series_of(operation);
  const auto held = series ? held_back_.find(*series) : held_back_.end();
  if (held == held_back_.end()) return;
  if (held->second.empty()) {
    held_back_.erase(held);
  } else {
    resumed_.insert(held->second.pop());
  }
}

void IssueQueue::clear() {
  posted_.clear();
  held_back_.clear();
  resumed_.clear();
  bytes_ = Bytes{};
}

}  // namespace mpesim
