#include <algorithm>
#include <iterator>
#include <vector>

#include "sim/mpi/calls/serve.h"

namespace mpesim::mpi {
namespace {

using Nodes = std::vector<NodeId>;

MPI_Group keep(Process& self, Nodes nodes) {
  if (nodes.empty()) return MPI_GROUP_EMPTY;
  return self.objects.groups.add(std::make_shared<Members>(std::move(nodes)));
}

NodeId member(const Members& group, int rank) {
  if (rank >= 0 && rank < group.size()) return group[rank];
  refuse(MPI_ERR_RANK, "it lists rank {}, but the group has {} members", rank, group.size());
}

/// Those of `all` that are in `other`, or those that are not.
Nodes filtered(const Members& all, const Members& other, bool are_in) {
  Nodes kept;
  std::ranges::copy_if(all.nodes(), std::back_inserter(kept),
                       [&](NodeId it) { return other.contains(it) == are_in; });
  return kept;
}

MPI_Group chosen(Process& self, MPI_Group handle, const std::vector<int>& ranks, bool are_kept) {
  const Members& group = *self.objects.group(handle);
  std::vector<bool> is_listed(group.size());
  Nodes nodes;
  for (const int rank : ranks) {
    nodes.push_back(member(group, rank));
    if (is_listed[rank]) refuse(MPI_ERR_RANK, "it lists rank {} twice", rank);
    is_listed[rank] = true;
  }
  return keep(self, are_kept ? nodes : filtered(group, Members(nodes), false));
}

std::vector<int> ranks_in(const Members& group, int count, int ranges[][3]) {
  std::vector<int> ranks;
  for (const auto& [first, last, stride] : std::span(ranges, not_negative(count))) {
    if (stride == 0) refuse(MPI_ERR_ARG, "a range has a stride of 0");
    for (std::int64_t rank = first; stride > 0 ? rank <= last : rank >= last; rank += stride)
      member(group, ranks.emplace_back(rank));
  }
  return ranks;
}

}  // namespace

extern "C" {

int MPI_Group_size(MPI_Group group, int* size) {
  return serve([&](Process& self) { *size = self.objects.group(group)->size(); });
}

int MPI_Group_rank(MPI_Group group, int* rank) {
  return serve([&](Process& self) { *rank = self.objects.group(group)->rank_of(self.node); });
}

int MPI_Group_translate_ranks(MPI_Group from, int count, const int ranks[], MPI_Group to,
                              int translated[]) {
  return serve([&](Process& self) {
    const Members& source = *self.objects.group(from);
    const Members& target = *self.objects.group(to);
    std::transform(ranks, ranks + not_negative(count), translated, [&](int rank) {
      return rank == MPI_PROC_NULL ? rank : target.rank_of(member(source, rank));
    });
  });
}

int MPI_Group_compare(MPI_Group one, MPI_Group other, int* result) {
  return serve([&](Process& self) {
    *result = self.objects.group(one)->compare(*self.objects.group(other));
  });
}

int MPI_Group_union(MPI_Group one, MPI_Group other, MPI_Group* made) {
  return serve([&](Process& self) {
    const Members& first = *self.objects.group(one);
    Nodes nodes = filtered(*self.objects.group(other), first, false);
    nodes.insert(nodes.begin(), first.nodes().begin(), first.nodes().end());
    *made = keep(self, std::move(nodes));
  });
}

int MPI_Group_intersection(MPI_Group one, MPI_Group other, MPI_Group* made) {
  return serve([&](Process& self) {
    *made = keep(self, filtered(*self.objects.group(one), *self.objects.group(other), true));
  });
}

int MPI_Group_difference(MPI_Group one, MPI_Group other, MPI_Group* made) {
  return serve([&](Process& self) {
    *made = keep(self, filtered(*self.objects.group(one), *self.objects.group(other), false));
  });
}

int MPI_Group_incl(MPI_Group group, int count, const int ranks[], MPI_Group* made) {
  return serve([&](Process& self) {
    *made = chosen(self, group, {ranks, ranks + not_negative(count)}, true);
  });
}

int MPI_Group_excl(MPI_Group group, int count, const int ranks[], MPI_Group* made) {
  return serve([&](Process& self) {
    *made = chosen(self, group, {ranks, ranks + not_negative(count)}, false);
  });
}

int MPI_Group_range_incl(MPI_Group group, int count, int ranges[][3], MPI_Group* made) {
  return serve([&](Process& self) {
    *made = chosen(self, group, ranks_in(*self.objects.group(group), count, ranges), true);
  });
}

int MPI_Group_range_excl(MPI_Group group, int count, int ranges[][3], MPI_Group* made) {
  return serve([&](Process& self) {
    *made = chosen(self, group, ranks_in(*self.objects.group(group), count, ranges), false);
  });
}

int MPI_Group_free(MPI_Group* group) {
  return serve([&](Process& self) {
    if (*group != MPI_GROUP_EMPTY) self.objects.groups.remove(*group);
    *group = MPI_GROUP_NULL;
  });
}

}  // extern "C"
}  // namespace mpesim::mpi
