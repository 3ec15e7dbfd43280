// The steps of a program would finish if all nodes took them one at a time, in order. They still
// finish if a node posts its part of a step earlier, or waits for it later, so long as operations
// that could match the same partner keep their order.

#include "tests/support/mpi_programs.h"

#include <algorithm>
#include <array>
#include <climits>
#include <map>
#include <utility>

#include "tests/support/arbitrary.h"

namespace mpesim::arbitrary {
namespace {

constexpr int longest_message = 60;

/// The wildcards that a node may use, and what its senders do so that they cannot mis-match.
enum class Wildcards : std::uint8_t {
  none,
  source,  // Each sender has tags of its own.
  tag,     // Each sender's messages keep their order, whatever their tags.
  both,    // Every receive has room for any message, and no sender waits before its end.
};

/// One node's part in a step.
struct Part {
  Lines lines;
  int posted_in;
  int due_in;  // It is safe to wait for from this step on.
};

/// Puts waits and computations between one node's parts.
class WaitWriter {
 public:
  Lines write(std::vector<Part> parts, int steps) {
    std::ranges::stable_sort(parts, {}, &Part::posted_in);
    auto part = parts.begin();
    for (int step = 0; step < steps; ++step) {
      for (; part != parts.end() && part->posted_in == step; ++part) post(*part);
      if (one_in(4)) lines_.push_back(op::compute(between(0, 70)));
      if (one_in(3)) wait_in(step);
    }
    lines_.push_back(op::wait());
    return std::move(lines_);
  }

 private:
  struct Active {
    RequestId request;
    int due_in;
    bool may_be_taken = false;  // By a wait for any.
  };

  void post(const Part& part) {
    lines_.insert(lines_.end(), part.lines.begin(), part.lines.end());
    if (part.lines.back().instruction.blocking) return;
    lines_.back().instruction.request = next_request_;
    active_.push_back({next_request_++, part.due_in});
  }

  void wait_in(int step) {
    const auto is_due = [&](const Active& it) { return it.due_in <= step; };
    if (std::ranges::all_of(active_, is_due) && one_in(3)) {
      lines_.push_back(op::wait());
      active_.clear();
      return;
    }
    RequestList due;
    for (const Active& it : active_) {
      if (is_due(it) && !it.may_be_taken && !one_in(3)) due.push_back(it.request);
    }
    if (due.empty()) return;
    std::erase_if(active_,
                  [&](const Active& it) { return std::ranges::binary_search(due, it.request); });
    if (one_in(2)) {
      lines_.push_back(op::wait_for(due));
    } else {
      wait_for_any_of(due);
    }
  }

  /// Each of those that are due can end one wait, whichever others are listed too.
  void wait_for_any_of(RequestList listed) {
    lines_.push_back(op::repeat(between(1, static_cast<int>(listed.size())), 1));
    const bool lists_all = one_in(3);
    for (Active& it : active_) {
      if (!lists_all && one_in(2)) continue;
      it.may_be_taken = true;
      listed.push_back(it.request);
    }
    lines_.push_back(op::wait_any(lists_all ? RequestList{} : listed));
  }

  Lines lines_;
  std::vector<Active> active_;
  RequestId next_request_ = first_named_request;
};

class StepWriter {
 public:
  explicit StepWriter(int nodes) : parts_(nodes), groups_(between(1, 4)) {
    for (int node = 0; node < nodes; ++node)
      wildcards_.push_back(static_cast<Wildcards>(between(0, 3)));
    for (std::vector<NodeId>& group : groups_) {
      const int surely = node();
      for (NodeId member; member.value < nodes; ++member.value) {
        if (member.value == surely || !one_in(3)) group.push_back(member);
      }
    }
  }

  std::vector<Lines> write() {
    for (const int steps = between(1, 30); step_ < steps; ++step_) {
      const int kind = between(0, 9);
      if (kind < 6) add_message();
      if (kind == 6) add_shift();
      if (kind > 6) add_call();
    }
    std::vector<Lines> nodes;
    nodes.reserve(parts_.size());
    for (const std::vector<Part>& parts : parts_) nodes.push_back(WaitWriter().write(parts, step_));
    return nodes;
  }

 private:
  /// Operations of one node that must keep their order: a kind, a peer or group, and a tag.
  using Channel = std::array<int, 3>;

  struct Message {
    Line send;
    Line recv;
    Channel at_sender;
    Channel at_receiver;
  };

  int node() const { return between(0, static_cast<int>(parts_.size()) - 1); }

  Message message(int from, int to) const {
    const Wildcards wildcards = wildcards_[to];
    const int tag = between(0, 2) + (wildcards == Wildcards::source ? 3 * from : 0);
    const int size = one_in(8) ? 0 : between(1, longest_message);
    Message it{op::send(to, size, tag), op::recv(from, size, tag), {0, to, tag}, {1, from, tag}};
    it.send.instruction.offset = Bytes(between(0, 40));  // So that messages differ.
    if (wildcards == Wildcards::source && one_in(2)) it.recv.instruction.peer = any_node;
    if (wildcards == Wildcards::tag) {
      if (one_in(2)) it.recv.instruction.tag = any_tag;
      it.at_sender[2] = it.at_receiver[2] = op::any;
    }
    if (wildcards == Wildcards::both) {
      it.recv = op::recv(op::any, longest_message, op::any);
      it.at_receiver = {1, op::any, op::any};
    }
    return it;
  }

  void add(int node, const Line& line, const Channel& channel, bool blocks) {
    int& earliest = latest_[{node, channel}];
    earliest = blocks ? step_ : between(earliest, step_);
    parts_[node].push_back({{blocks ? line : op::start(line)}, earliest, step_});
  }

  void add_message() {
    const int from = node();
    const int to = node();
    const Message it = message(from, to);
    const bool is_pooled = wildcards_[to] == Wildcards::both;
    add(from, it.send, it.at_sender, from != to && !is_pooled && one_in(3));
    if (is_pooled) parts_[from].back().due_in = INT_MAX;
    add(to, it.recv, it.at_receiver, one_in(2));
  }

  /// A sendrecv round a ring.
  void add_shift() {
    std::vector<int> ring;
    for (const NodeId member : groups_[between(0, static_cast<int>(groups_.size()) - 1)]) {
      if (wildcards_[member.value] != Wildcards::both) ring.push_back(member.value);
    }
    std::vector<Message> messages;
    messages.reserve(ring.size());
    for (std::size_t at = 0; at < ring.size(); ++at)
      messages.push_back(message(ring[at], ring[(at + 1) % ring.size()]));
    for (std::size_t at = 0; at < ring.size(); ++at) {
      const Message& out = messages[at];
      const Message& in = messages[(at + ring.size() - 1) % ring.size()];
      latest_[{ring[at], out.at_sender}] = latest_[{ring[at], in.at_receiver}] = step_;
      parts_[ring[at]].push_back({op::sendrecv(out.send, in.recv), step_, step_});
    }
  }

  void add_call() {
    const std::vector<NodeId>& group = groups_[between(0, static_cast<int>(groups_.size()) - 1)];
    Call chosen = call(static_cast<int>(group.size()));
    chosen.root = group[chosen.root->value];
    chosen.group = group;
    if (one_in(8)) chosen.size = Bytes{};
    const int number = static_cast<int>(std::ranges::find(groups_, group) - groups_.begin());
    const bool may_block = one_in(2);
    for (const NodeId member : group)
      add(member.value, op::call(chosen), {2, number, 0}, may_block && !one_in(4));
  }

  std::vector<std::vector<Part>> parts_;
  std::vector<std::vector<NodeId>> groups_;
  std::vector<Wildcards> wildcards_;
  std::map<std::pair<int, Channel>, int> latest_;  // The step in which each last posted.
  int step_ = 0;
};

}  // namespace

std::vector<Lines> legal_mpi_program(int nodes) { return StepWriter(nodes).write(); }

}  // namespace mpesim::arbitrary
