#include "tests/support/arbitrary.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <sstream>

namespace mpesim {

void for_all(int cases, const std::function<void()>& property) {
#ifndef __OPTIMIZE__
  cases = std::min(cases, 60);  // A sanitized build is thirty times slower.
#endif
  rc::detail::TestParams parameters = rc::detail::configuration().testParams;
  parameters.maxSuccess = cases * parameters.maxSuccess / rc::detail::TestParams{}.maxSuccess;
  const auto result =
      rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

namespace arbitrary {
namespace {

template <class Table>
const auto& row_of(const Table& table) {
  return table[between(0, static_cast<int>(table.size()) - 1)];
}

/// Adds each step to the scripts of all the nodes that it involves, so that they agree on an order.
class ProgramWriter {
 public:
  ProgramWriter(int nodes, bool reckless) : lines_(nodes), reckless_(reckless) {}

  Program write() {
    for (int steps = between(1, 20); steps > 0; --steps) {
      tag_ = reckless_ ? between(0, 1) : steps;
      switch (between(0, 7)) {
        case 0: lines_[node()].push_back(op::compute(between(0, 70))); break;
        case 1: lines_[node()].push_back(op::wait()); break;
        case 2: add_relay(); break;
        case 3:
        case 4: add_call(); break;
        default: add_transfer();
      }
    }
    return program_of(lines_);
  }

 private:
  int nodes() const { return static_cast<int>(lines_.size()); }
  int node() const { return between(0, nodes() - 1); }
  int other_than(int node) const { return (node + between(1, nodes() - 1)) % nodes(); }
  int or_any(int value) const { return reckless_ && one_in(4) ? op::any : value; }
  void add(int node, const Line& line) {
    lines_[node].push_back(one_in(2) ? op::start(line) : line);
  }

  void add_transfer() {
    const int from = node();
    const int to = other_than(from);
    const int size = between(0, 60);
    add(from, op::send(to, size, tag_));
    add(to, op::recv(or_any(from), size + between(0, 9), or_any(tag_)));
  }

  void add_relay() {
    const int from = node();
    const int via = other_than(from);
    const int to = other_than(via);
    if (to == from) return;
    const int size = between(1, 60);
    add(from, op::send(via, size, tag_));
    // A fwd holds the receive port until the next node is ready, which could starve an irecv.
    if (!reckless_) lines_[via].push_back(op::wait());
    lines_[via].push_back(op::fwd(or_any(from), to, size, tag_));
    add(to, op::recv(via, size, tag_));
  }

  void add_call() {
    Call chosen = call(nodes());
    for (NodeId member; member.value < nodes(); ++member.value) {
      if (member == chosen.root || !one_in(4)) chosen.group.push_back(member);
    }
    // A later send could get ahead of the single transfers of a call that does not block.
    const bool may_start = reckless_ || Method(chosen, Machine{}).chain;
    for (const NodeId member : chosen.group) {
      const Line line = op::call(chosen);
      lines_[member.value].push_back(may_start && one_in(2) ? op::start(line) : line);
    }
  }

  std::vector<Lines> lines_;
  bool reckless_;
  int tag_ = 0;
};

}  // namespace

int between(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

bool one_in(int chances) { return between(1, chances) == chances; }

Conditions conditions(int least_nodes, int most_nodes) {
  Conditions chosen = on_nodes(between(least_nodes, most_nodes));
  Machine& machine = chosen.machine;
  const auto latency = [] { return Cycles(one_in(12) ? between(60, 70) : between(0, 3)); };
  machine.timing = {latency(), latency() + Cycles{1}, latency(), latency(), latency(), latency()};
  machine.width = Bytes(between(1, 9));
  machine.status = {between(1, 3), Bytes(between(1, 100))};
  for (int count = between(0, 5); count > 0; --count) {
    chosen.busy[NodeId{between(0, machine.nodes - 1)}] = Bytes(between(1, 300));
  }
  RC_LOG() << chosen << '\n';
  return chosen;
}

Bytes packet(const Machine& machine) { return machine.width * between(1, 5); }

Call call(int nodes) {
  Call chosen =
      broadcast_of(row_of(broadcast_algorithms()).name, between(1, 90), between(0, nodes - 1));
  if (one_in(3)) {
    const Collective& collective = row_of(collectives());
    chosen.collective = collective.name;
    chosen.algorithm = row_of(collective.algorithms).name;
    if (!collective.sized) chosen.size = Bytes{};
    if (collective.reduces) {
      chosen.reduction = {&row_of(element_types()), static_cast<ReduceOp>(between(0, 3))};
      chosen.size =
          chosen.reduction.type->size * words_in(chosen.size, chosen.reduction.type->size);
    }
  } else {
    chosen.barrier = one_in(2);
  }
  RC_LOG() << chosen.collective << ' ' << chosen.algorithm << " of " << chosen.size << " from "
           << *chosen.root << (chosen.barrier ? "" : ", with no barrier") << '\n';
  return chosen;
}

Program program(int nodes) { return ProgramWriter(nodes, false).write(); }

Program reckless_program(int nodes) { return ProgramWriter(nodes, true).write(); }

}  // namespace arbitrary
}  // namespace mpesim
