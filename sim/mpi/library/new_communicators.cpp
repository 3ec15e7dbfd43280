#include "sim/mpi/library/new_communicators.h"

#include <algorithm>
#include <vector>

#include "sim/mpi/library/reductions.h"

namespace mpesim::mpi {

CollectivePointer agree_on_context(const Caller& caller) {
  static constexpr int free_contexts = -1;
  const TypePointer& word = *predefined_type(MPI_INT);
  const Buffer terms{&free_contexts, 1, word};
  return allreduce(caller, {terms, Own(), Reducer(word, MPI_BAND)});
}

MPI_Comm join_colour(const Caller& caller, const CollectiveRequest& request, int colour,
                     const std::function<MembersPointer()>& members) {
  if (colour == MPI_UNDEFINED) return MPI_COMM_NULL;
  Process& process = caller.process;
  Communicator*& made = request.meeting().made[colour];
  if (made == nullptr) made = &process.world.add_communicator(members());
  if (!made->members->contains(process.node))
    refuse(MPI_ERR_GROUP, "the ranks disagree on the members of the new communicator");
  return process.join(*made, caller.membership.get());
}

MPI_Comm derive(const Caller& caller, int colour, const std::function<MembersPointer()>& members) {
  const CollectivePointer request = agree_on_context(caller);
  caller.process.carry_out(request);
  return join_colour(caller, *request, colour, members);
}

MPI_Comm split(const Caller& caller, int colour, int key) {
  struct Choice {
    int colour;
    int key;
  };
  const Choice own{colour, key};
  const TypePointer& type = *predefined_type(MPI_2INT);
  std::vector<Choice> all(caller.ranks());
  const CollectivePointer request =
      allgather(caller, Buffer{&own, 1, type}, side_by_side({all.data(), 1, type}));
  caller.process.carry_out(request);

  return join_colour(caller, *request, colour, [&] {
    std::vector<std::pair<int, int>> joining;
    for (int rank = 0; rank < caller.ranks(); ++rank) {
      if (all[rank].colour == colour) joining.emplace_back(all[rank].key, rank);
    }
    std::ranges::sort(joining);
    std::vector<NodeId> nodes;
    nodes.reserve(joining.size());
    for (const auto& [its_key, rank] : joining)
      nodes.push_back((*caller.membership->shared->members)[rank]);
    return std::make_shared<Members>(std::move(nodes));
  });
}

// No member can leave the allreduce, and so ask for another, before all have asked for this one.
MPI_Comm form(const Caller& caller, const MembersPointer& members, int tag) {
  Process& process = caller.process;
  if (!members->contains(process.node)) return MPI_COMM_NULL;
  auto& forming = caller.membership->shared->forming;
  const auto entry = forming.try_emplace({tag, members->nodes()}).first;
  auto& [made, joined] = entry->second;
  if (made == nullptr) made = &process.world.add_communicator(members);
  const MPI_Comm handle = process.join(*made, caller.membership.get());
  if (++joined == members->size()) forming.erase(entry);
  process.carry_out(agree_on_context({process, process.objects.communicators[handle]}));
  return handle;
}

}  // namespace mpesim::mpi
