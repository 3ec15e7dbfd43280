#include "tests/support/executor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <stdexcept>

#include "models/core/pattern.h"
#include "models/core/random.h"

namespace mpesim::ideal {
namespace {

using Entry = Schedule::Entry;
using Kind = Schedule::Kind;

class Executor {
 public:
  Executor(const Problem& problem, const Schedules& schedules, Memories& memories,
           const std::vector<std::uint64_t>& starts)
      : problem_(problem), memories_(memories), nodes_(problem.ranks) {
    for (int rank = 0; rank < problem.ranks; ++rank) {
      nodes_[rank].schedule = schedules(Rank{rank});
      nodes_[rank].now = starts.empty() ? 0 : starts[rank];
      awake_.push_back(rank);
    }
  }

  Execution run() {
    while (!awake_.empty()) {
      const int rank = awake_.back();
      awake_.pop_back();
      Node& node = nodes_[rank];
      const std::vector<Entry>& entries = node.schedule.entries();
      while (node.next < entries.size() && take_step(rank, entries[node.next])) ++node.next;
    }
    for (const Node& node : nodes_) {
      if (node.next < node.schedule.entries().size() || node.sending()) {
        throw std::logic_error(fmt::format("rank {} is stuck", result_.done.size()));
      }
      result_.done.push_back(std::max(node.now, node.sent_until));
    }
    result_.cycles = *std::ranges::max_element(result_.done);
    return result_;
  }

 private:
  struct Send {
    const Entry* entry;
    std::uint64_t posted;
  };

  struct Node {
    Schedule schedule;
    std::size_t next = 0;
    std::uint64_t now = 0;
    std::vector<Send> sends;
    std::size_t sent = 0;
    std::uint64_t sent_until = 0;

    bool sending() const { return sent < sends.size(); }
  };

  bool take_step(int rank, const Entry& entry) {
    if (entry.kind == Kind::receive) return receive(rank, entry);
    if (entry.kind != Kind::send) return run_locally(rank, entry);
    if (entry.peer.value == rank) throw std::logic_error("a rank sends to itself");
    Node& node = nodes_[rank];
    if (!node.sending()) awake_.push_back(entry.peer.value);
    node.sends.push_back({&entry, node.now});
    return true;
  }

  bool receive(int rank, const Entry& entry) {
    const int from = entry.peer.value;
    Node& sender = nodes_.at(from);
    if (!sender.sending() || sender.sends[sender.sent].entry->peer.value != rank) return false;
    const Send send = sender.sends[sender.sent++];
    const std::uint64_t size = entry.extent.size.value;
    if (send.entry->extent.size.value != size) throw std::logic_error("the sizes disagree");

    std::memcpy(bytes(rank, entry.extent), bytes(from, send.entry->extent), size);
    const std::uint64_t start = std::max({send.posted, sender.sent_until, nodes_[rank].now});
    sender.sent_until = nodes_[rank].now = start + problem_.alpha.value + words(size);
    result_.transfers.push_back({NodeId{from}, NodeId{rank}, entry.extent});
    awake_.push_back(sender.sending() ? sender.sends[sender.sent].entry->peer.value : from);
    return true;
  }

  bool run_locally(int rank, const Entry& entry) {
    Node& node = nodes_[rank];
    if (node.sending()) return false;
    node.now = std::max(node.now, node.sent_until);
    const std::uint64_t size = entry.extent.size.value;
    const unsigned char* from = bytes(rank, {entry.source, entry.extent.size});
    unsigned char* to = bytes(rank, entry.extent);
    if (entry.kind == Kind::rearrange) {
      node.schedule.rearrangement_at(node.next)({to, size});
    } else if (entry.kind == Kind::copy) {
      std::memmove(to, from, size);
    } else {
      const std::uint64_t element = problem_.reduction.type->size.value;
      if (size % element != 0 || entry.extent.offset.value % element != 0)
        throw std::logic_error("an element is split");
      problem_.reduction.combine({from, size}, {to, size});
      node.now += problem_.reduce.value * words(size);
    }
    ++result_.local_steps;
    return true;
  }

  std::uint64_t words(std::uint64_t size) const {
    return (size + problem_.width.value - 1) / problem_.width.value;
  }

  unsigned char* bytes(int rank, Extent extent) {
    if (extent.offset.value + extent.size.value > memories_[rank].size()) {
      throw std::logic_error(fmt::format("rank {} runs out of memory", rank));
    }
    return memories_[rank].data() + extent.offset.value;
  }

  const Problem& problem_;
  Memories& memories_;
  std::vector<Node> nodes_;
  std::vector<int> awake_;
  Execution result_;
};

}  // namespace

Execution execute(const Problem& problem, const Schedules& schedules, Memories& memories,
                  const std::vector<std::uint64_t>& starts) {
  return Executor(problem, schedules, memories, starts).run();
}

Execution execute_broadcast(const Problem& problem, const Schedules& schedules) {
  Memories memories(problem.ranks, std::vector<unsigned char>(problem.size.value));
  fill_pattern(memories[0], problem.ranks);
  const std::vector<unsigned char> message = memories[0];
  Execution execution = execute(problem, schedules, memories);
  if (std::ranges::count(memories, message) != problem.ranks) {
    throw std::logic_error("a rank has wrong bytes");
  }
  return execution;
}

Problem problem_of(int ranks, std::uint64_t size, std::optional<std::uint64_t> segments) {
  return {.ranks = ranks,
          .size = Bytes{size},
          .width = Bytes{4},
          .alpha = Cycles{7},
          .segments = segments};
}

std::vector<int> rank_counts([[maybe_unused]] int most) {
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
  std::vector<int> counts(most - 1);
  std::iota(counts.begin(), counts.end(), 2);
  return counts;
#else
  return {2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 17, 37};
#endif
}

std::vector<Problem> assorted_problems() {
  Random random(1);
  std::vector<Problem> problems;
  for (const int ranks : rank_counts(100)) {
    problems.push_back(problem_of(ranks, 1 + random.below(ranks - 1)));
    Problem larger = problem_of(ranks, ranks + random.below(4 * ranks));
    larger.width = Bytes{1 + random.below(4)};
    larger.alpha = Cycles{1 + random.below(9)};
    if (random.below(2) == 0) larger.segments = 1 + random.below(12);
    problems.push_back(larger);
  }
  return problems;
}

std::string describe(const Problem& problem) {
  return fmt::format("{} ranks, {} bytes, width {}, alpha {}, segments {}", problem.ranks,
                     problem.size.value, problem.width.value, problem.alpha.value,
                     problem.segments ? std::to_string(*problem.segments) : "auto");
}

std::uint64_t doublings(int count) {
  std::uint64_t times = 0;
  for (int reached = 1; reached < count; reached *= 2) ++times;
  return times;
}

}  // namespace mpesim::ideal
