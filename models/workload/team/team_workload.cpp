#include "models/workload/team/team_workload.h"

#include <algorithm>
#include <tuple>

namespace mpesim {

class TeamWorkload::MemberTask final : public Task {
 public:
  MemberTask(TeamWorkload& team, NodeId node) : team_(team), node_(node) {}

  void advance(Processor& core) override { team_.advance(node_, core); }
  bool finished() const override { return team_.finished(); }

  void completed(const Operation& operation) override {
    if (operation.code == Opcode::compute) {
      team_.threads_.changed().push_back(node_);
    } else {
      team_.completions_.emplace_back(node_, operation);
    }
  }

 private:
  TeamWorkload& team_;
  NodeId node_;
};

std::unique_ptr<Task> TeamWorkload::task_for(NodeId node, ByteSpan memory) {
  members_[node.value].memory = memory;
  return std::make_unique<MemberTask>(*this, node);
}

void TeamWorkload::advance(NodeId node, Processor& core) {
  now_ = core.now();
  if (joined_ < members_.size()) {
    if (std::exchange(members_[node.value].core, &core) == nullptr) ++joined_;
    if (joined_ < members_.size()) return;
    begin();
  }
  end_due_work();
  std::ranges::sort(completions_, {}, [](const auto& it) {
    return std::tuple(it.first, it.second.id, it.second.code);
  });
  for (const auto& [at, operation] : completions_) completed(at, operation);
  completions_.clear();
  act();

  std::vector<NodeId>& changed = threads_.changed();
  std::ranges::sort(changed);
  changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
  for (const NodeId busy : changed) keep_computing(busy);
  changed.clear();
}

void TeamWorkload::end_due_work() {
  while (const std::optional<ThreadWork> work = threads_.run_until(now_)) ended(*work);
}

// A thread that starts later can only slow those that run now, so the core is busy at least until
// the first of them would end. If the newcomer ends sooner still, an alarm catches it.
void TeamWorkload::keep_computing(NodeId node) {
  const std::optional<Cycles> end = threads_.next_end(node);
  if (!end) return;
  Member& member = members_[node.value];
  if (member.computes_until <= now_) {
    // Beyond 2^53 cycles, the threads' time is rounded and can lie before this cycle.
    member.core->compute(0, saturating_sub(*end, now_));
    member.computes_until = *end;
  } else if (*end < member.computes_until) {
    member.core->wake_at(*end);
  }
}

}  // namespace mpesim
