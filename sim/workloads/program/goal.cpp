#include "sim/workloads/program/goal.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "models/core/operation.h"
#include "sim/common/text.h"
#include "sim/workloads/program/goal_tokens.h"

namespace mpesim {
namespace {

/// An operation on a cycle of dependencies, if there is one. `edges` are sorted.
std::optional<std::uint32_t> find_cycle(std::size_t operations,
                                        const std::vector<Dependency>& edges) {
  std::vector<std::uint32_t> unmet(operations);
  for (const Dependency& edge : edges) ++unmet[edge.then];
  std::vector<std::uint32_t> ready;
  for (std::uint32_t index = 0; index < operations; ++index) {
    if (unmet[index] == 0) ready.push_back(index);
  }
  for (std::size_t next = 0; next < ready.size(); ++next) {
    for (auto it = std::ranges::lower_bound(edges, ready[next], {}, &Dependency::first);
         it != edges.end() && it->first == ready[next]; ++it) {
      if (--unmet[it->then] == 0) ready.push_back(it->then);
    }
  }
  if (ready.size() == operations) return std::nullopt;

  // Every stuck operation waits for a stuck one, so going back for long enough ends on a cycle.
  std::vector<std::uint32_t> awaited(operations);
  std::uint32_t stuck = 0;
  for (const Dependency& edge : edges) {
    if (unmet[edge.first] > 0) stuck = awaited[edge.then] = edge.first;
  }
  for (std::size_t step = 0; step < operations; ++step) stuck = awaited[stuck];
  return stuck;
}

/// Reads the statements of one rank, up to its closing brace.
class RankReader {
 public:
  RankReader(GoalTokens& tokens, int ranks) : tokens_(tokens), ranks_(ranks) {}

  Script read() {
    while (!tokens_.take_if("}")) read_statement();
    std::vector<Dependency>& edges = script_.dependencies.emplace();
    for (const auto& [then, first, on_start, line] : requirements_) {
      edges.push_back({index_of(first, line), index_of(then, line), on_start});
    }
    std::ranges::sort(edges);
    if (const auto stuck = find_cycle(script_.instructions.size(), edges)) {
      const auto label = std::ranges::find(labels_, *stuck, &Labels::value_type::second);
      refuse(script_.instructions[*stuck].line,
             fmt::format("{} requires itself, through a cycle of dependencies; remove one of them",
                         quote(label->first)));
    }
    return std::move(script_);
  }

 private:
  using Labels = std::unordered_map<std::string_view, std::uint32_t>;

  struct Requirement {
    std::string_view then;
    std::string_view first;
    bool on_start;
    int line;
  };

  void read_statement() {
    if (!tokens_.at_label() && read_operation()) return;
    const int line = tokens_.place().line;
    if (tokens_.peek().empty()) tokens_.expected("\"}\"");
    const std::string_view label = tokens_.take();
    if (tokens_.take_if(":")) {
      if (!labels_.emplace(label, script_.instructions.size()).second)
        repeated_.emplace(label, line);
      if (!read_operation()) tokens_.expected("send, recv or calc");
    } else if (const bool on_start = tokens_.take_prefix("irequires");
               on_start || tokens_.take_prefix("requires")) {
      requirements_.push_back({label, tokens_.take(), on_start, line});
    } else {
      refuse(line, fmt::format("expected send, recv, calc, \"}}\", or a label and then \":\", "
                               "requires or irequires, but found {}{} and then {}",
                               quote(label), lookalike_hint(label), quote(tokens_.peek())));
    }
  }

  bool read_operation() {
    Instruction operation{.line = tokens_.place().line};
    if (tokens_.take_if("calc")) {
      operation.kind = Instruction::Kind::compute;
      operation.count = tokens_.take_number("a number of cycles", 0, INT64_MAX);
    } else if (const bool sends = tokens_.take_if("send"); sends || tokens_.take_if("recv")) {
      operation.kind = sends ? Instruction::Kind::send : Instruction::Kind::recv;
      operation.size = Bytes(tokens_.take_number("a size such as 64b", 0, max_message.value));
      tokens_.take_prefix("b");
      tokens_.expect(sends ? "to" : "from");
      operation.peer =
          NodeId(static_cast<int>(tokens_.take_number("a rank", sends ? 0 : -1, ranks_ - 1)));
    } else {
      return false;
    }
    read_options(operation);
    script_.instructions.push_back(operation);
    return true;
  }

  void read_options(Instruction& operation) {
    while (!tokens_.at_label()) {
      if (operation.kind != Instruction::Kind::compute && tokens_.take_if("tag")) {
        // Tags are 32 bits, so the largest is -1 again, as it is in LogGOPSim.
        operation.tag = static_cast<int>(tokens_.take_number("a tag", any_tag, UINT32_MAX));
      } else if (tokens_.take_if("cpu")) {
        operation.cpu = tokens_.take_number("the number of a CPU", 0, UINT8_MAX);
      } else if (tokens_.take_if("nic")) {
        operation.nic = tokens_.take_number("the number of a NIC", 0, UINT8_MAX);
      } else {
        return;
      }
    }
  }

  std::uint32_t index_of(std::string_view label, int line) const {
    if (const auto again = repeated_.find(label); again != repeated_.end()) {
      refuse(again->second,
             fmt::format("the label {} is used twice in this rank; rename one", quote(label)));
    }
    const auto found = labels_.find(label);
    if (found == labels_.end())
      refuse(line, fmt::format("no operation of this rank has the label {}", quote(label)));
    return found->second;
  }

  [[noreturn]] void refuse(int line, const std::string& why) const {
    Place{tokens_.place().source, line}.refuse("", why);
  }

  GoalTokens& tokens_;
  int ranks_;
  Script script_;
  Labels labels_;
  std::unordered_map<std::string_view, int> repeated_;  // That matters only to a dependency.
  std::vector<Requirement> requirements_;
};

}  // namespace

GoalSchedule read_goal(const SharedSource& source) {
  GoalTokens tokens(source);
  tokens.expect("num_ranks");
  GoalSchedule goal{static_cast<int>(tokens.take_number("a number of ranks", 1, max_nodes))};
  while (!tokens.peek().empty()) {
    const Place place = tokens.place();
    tokens.expect("rank");
    const NodeId rank(static_cast<int>(tokens.take_number("a rank", 0, goal.ranks - 1)));
    if (goal.program.listed.contains(rank)) {
      place.refuse("", fmt::format("\"rank {}\" is given twice; join the two blocks", rank.value));
    }
    tokens.expect("{");
    goal.program.listed[rank] = std::make_shared<Script>(RankReader(tokens, goal.ranks).read());
  }
  return goal;
}

}  // namespace mpesim
