#include "models/workload/program.h"

#include <algorithm>

namespace mpesim {

bool Script::covers(const Instruction& wait, RequestId request) const {
  if (wait.kind == Instruction::Kind::wait) return true;
  const RequestList& list = awaited_by(wait);
  return list.empty() || std::ranges::find(list, request) != list.end();
}

Instruction Script::filled_in(NodeId rank, std::uint32_t place) const {
  Instruction it = instructions[place];
  by_rank->fill_in(it, place, rank);
  if (it.kind == Instruction::Kind::repeat) it.count = useful_times(rank, place, it);
  return it;
}

std::uint64_t Script::useful_times(NodeId rank, std::uint32_t place,
                                   const Instruction& repeat) const {
  using Kind = Instruction::Kind;
  if (repeat.count < 2) return repeat.count;
  for (std::uint32_t inner = place + 1; inner < repeat.index;) {
    Instruction it = instructions[inner];
    if (by_rank) by_rank->fill_in(it, inner, rank);
    const bool is_instant = it.kind == Kind::wait || it.kind == Kind::wait_for ||
                            (it.kind == Kind::compute && it.count == 0);
    if (it.kind != Kind::repeat && !is_instant) return repeat.count;
    inner = it.kind == Kind::repeat && it.count == 0 ? it.index : inner + 1;
  }
  return 1;
}

Script Script::written_out(NodeId rank) const {
  if (!by_rank) return *this;
  Script own{.request_lists = request_lists};
  while (own.instructions.size() < instructions.size()) {
    Instruction it = filled_in(rank, own.instructions.size());
    if (it.kind == Instruction::Kind::call) {
      by_rank->fill_in(own.calls.emplace_back(calls[it.index]), it.index, rank);
      it.index = own.calls.size() - 1;
    }
    own.instructions.push_back(it);
    if (it.kind == Instruction::Kind::repeat && it.count == 0) own.instructions.resize(it.index);
  }
  return own;
}

}  // namespace mpesim
