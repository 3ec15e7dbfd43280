#include "sim/results/trace/engine_state.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace mpesim::trace {
namespace {

/// `{}`, which comes last, is the peer.
struct TaskWording {
  State state;
  std::string_view text;
  std::string_view brief;
  std::string_view awaited;
};

constexpr auto task_wordings = std::to_array<TaskWording>({
    {State::busy, "finishes an earlier transfer", "busy"},
    {State::handshake, "closes the link from node {}", "complete"},
    {State::handshake, "closes the link to node {}", "complete"},
    {State::data, "receives data from node {}", "from {}", "for data from node {}"},
    {State::data, "passes a word on to node {}", "forward"},
    {State::handshake, "decodes an operation", "issue"},
    {State::data, "sends data to node {}", "to {}", "for a link to node {}"},
    {State::handshake, "synchronises", "sync", "for the status register"},
    {State::handshake, "takes a ready from node {}", "ready", "for a ready from node {}"},
    {State::handshake, "takes a request from node {}", "request", "for a request from node {}"},
    {State::handshake, "is granted the bus", "grant", "for the bus"},
    {State::handshake, "addresses node {}", "address", "for the bus"},
    {State::handshake, "takes a word of the status tree from node {}", "status",
     "for a word of the status tree from node {}"},
});

static_assert(task_wordings.size() == static_cast<std::size_t>(Task::Kind::take_status) + 1);

const TaskWording& wording_of(const Task& task) {
  return task_wordings.at(static_cast<std::size_t>(task.kind));
}

std::string with_peer(std::string_view words, const Task& task) {
  std::string text(words);
  if (text.ends_with("{}")) text.replace(text.size() - 2, 2, std::to_string(task.peer));
  return text;
}

constexpr int most_peers_named = 2;

/// For the root of a multicast or a tree.
std::string with_count(std::string_view words, int peers) {
  const std::string pattern = boost::replace_all_copy(std::string(words), "node {}", "{}");
  return fmt::format(fmt::runtime(pattern), fmt::format("{} nodes", peers));
}

void append(std::string& list, std::string_view separator, std::string_view item) {
  list.append(list.empty() ? "" : separator).append(item);
}

}  // namespace

Stretch stretch_of(Node node, const Tasks& tasks, bool has_operations, Cycle begin) {
  if (tasks.empty() && has_operations)
    return {.node = node, .state = State::waiting, .begin = begin, .text = "waits"};
  Stretch stretch{.node = node, .begin = begin};
  std::string last_brief;
  std::array<int, task_wordings.size()> peers{};
  for (const auto& [task, count] : tasks) ++peers[static_cast<std::size_t>(task.kind)];
  for (const auto& [task, count] : tasks) {
    int& alike = peers[static_cast<std::size_t>(task.kind)];
    if (alike == 0) continue;
    const TaskWording& wording = wording_of(task);
    stretch.state = std::max(stretch.state, wording.state);
    const bool is_to_many = alike > most_peers_named && (task.kind == Task::Kind::send ||
                                                         task.kind == Task::Kind::close_outgoing);
    const auto worded = [&, &task = task](std::string_view words) {
      return is_to_many ? with_count(words, alike) : with_peer(words, task);
    };
    append(stretch.text, " and ", worded(wording.text));
    std::string brief = worded(wording.brief);
    if (brief != last_brief) append(stretch.brief, ", ", brief);
    last_brief = std::move(brief);
    if (is_to_many) alike = 0;
    if (task.kind == Task::Kind::send) stretch.sending_to = task.peer;
    if (task.kind == Task::Kind::receive) stretch.receiving_from = task.peer;
  }
  return stretch;
}

std::string awaited_before(const Task& task) { return with_peer(wording_of(task).awaited, task); }

void name_wait(Stretch& wait, const std::string& awaited) {
  wait.text = "waits " + awaited;
  wait.brief = boost::replace_all_copy(awaited, " a ", " ");
  boost::replace_all(wait.brief, "node ", "");
}

}  // namespace mpesim::trace
