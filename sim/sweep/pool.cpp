#include "sim/sweep/pool.h"

#include <poll.h>

#include <algorithm>

#include "sim/system/interrupts.h"
#include "sim/system/resources.h"

namespace mpesim {
namespace {

/// Batches grow until the messages cost nothing, yet stay short enough to share the work evenly.
constexpr std::chrono::milliseconds batch_time{10};
constexpr std::size_t batch_growth = 4;
constexpr std::size_t largest_batch = 1024;
constexpr int poll_ms = 50;

/// One worker ends a shorter sweep about as soon as several would, and for less.
constexpr std::chrono::milliseconds solo_time{100};

}  // namespace

Pool::Pool(const Experiment& experiment, RunOptions options)
    : experiment_(experiment),
      options_(std::move(options)),
      memory_(options_.memory.value_or(Bytes{usable_memory()})),
      slots_(options_.jobs) {}

Pool::Future Pool::submit(RunId id, const Structure& structure) {
  return queues_[structure]
      .emplace_back(QueuedRun{id, std::make_shared<std::optional<Result>>()})
      .result;
}

/// Whether another worker may start, once idle ones have gone. One may always run alone.
bool Pool::make_room(const Structure& structure) {
  const auto fits = [&] {
    Bytes taken;
    for (const Slot& slot : slots_) {
      if (slot.worker) taken += slot.worker->structure().memory();
    }
    return taken == Bytes{} || taken + structure.memory() <= memory_;
  };
  for (Slot& slot : slots_) {
    if (fits()) return true;
    if (slot.batch.empty()) slot = {};
  }
  return fits();
}

void Pool::assign(Slot& slot) {
  auto own = slot.worker ? queues_.find(slot.worker->structure()) : queues_.end();
  if (own == queues_.end()) {
    own = std::ranges::min_element(queues_, {},
                                   [](const auto& it) { return it.second.front().id.point; });
    slot = {};
    if (!make_room(own->first)) return;
    slot.worker = std::make_unique<Worker>(experiment_, options_, own->first);
  }
  std::deque<QueuedRun>& queue = own->second;
  const std::size_t size =
      queue.front().alone
          ? 1
          : std::clamp<std::size_t>(queue.size() / slots_.size(), 1, slot.batch_size);
  std::vector<RunId> ids;
  for (; ids.size() < size; queue.pop_front())
    ids.push_back(slot.batch.emplace_back(std::move(queue.front())).id);
  if (queue.empty()) queues_.erase(own);
  slot.since = Clock::now();
  slot.worker->begin(ids);
}

void Pool::collect(Slot& slot) {
  std::vector<QueuedRun> batch = std::exchange(slot.batch, {});
  std::optional<Worker::Report> report = slot.worker->collect();
  if (!report && batch.size() == 1) {
    report = {{slot.worker->post_mortem()}, true};
  }
  for (std::size_t place = batch.size(); place-- > 0;) {
    if (report && place < report->results.size()) {
      *batch[place].result = std::move(report->results[place]);
    } else {
      batch[place].alone = !report;
      queues_[slot.worker->structure()].push_front(std::move(batch[place]));
    }
  }
  slot.batch_size = Clock::now() - slot.since < batch_time
                        ? std::min(largest_batch, batch_growth * slot.batch_size)
                        : std::max<std::size_t>(1, batch.size() / 2);
  if (!report || report->retired) slot.worker.reset();
}

void Pool::work() {
  std::vector<pollfd> sockets;
  const bool is_young = Clock::now() - began_ < solo_time;
  for (Slot& slot : slots_) {
    const bool may_work = !is_young || &slot == &slots_.front();
    if (may_work && slot.batch.empty() && !queues_.empty()) assign(slot);
    sockets.push_back({.fd = slot.batch.empty() ? -1 : slot.worker->socket(), .events = POLLIN});
  }
  poll(sockets.data(), sockets.size(), poll_ms);
  check_interrupt();
  for (std::size_t place = 0; place < slots_.size(); ++place) {
    if (sockets[place].revents != 0) collect(slots_[place]);
  }
}

}  // namespace mpesim
