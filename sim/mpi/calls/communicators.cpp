#include "sim/mpi/calls/attributes.h"
#include "sim/mpi/calls/collective_arguments.h"
#include "sim/mpi/library/new_communicators.h"

namespace mpesim::mpi {
namespace {

/// The copy may be used once the request is done.
auto duplicating(MPI_Comm comm, MPI_Comm* made) {
  return [=](Process& self) {
    const Caller caller = caller_in(self, comm);
    const Membership& old = *caller.membership;
    CollectivePointer request = agree_on_context(caller);
    *made = join_colour(caller, *request, 0, [&] { return old.shared->members; });
    Membership& copy = *self.objects.communicators[*made];
    copy.cartesian = old.cartesian;
    copy_attributes(old, copy);
    return request;
  };
}

const MembersPointer& subgroup(const Caller& caller, MPI_Group group) {
  const MembersPointer& members = caller.process.objects.group(group);
  for (const NodeId node : members->nodes()) {
    if (!caller.membership->shared->members->contains(node))
      refuse(MPI_ERR_GROUP, "its group has rank {}, which its communicator lacks", node.value);
  }
  return members;
}

}  // namespace

extern "C" {

int MPI_Comm_size(MPI_Comm comm, int* size) {
  return serve([&](Process& self) { *size = self.use_communicator(comm)->size(); });
}

int MPI_Comm_rank(MPI_Comm comm, int* rank) {
  return serve([&](Process& self) { *rank = self.use_communicator(comm)->rank; });
}

int MPI_Comm_test_inter(MPI_Comm comm, int* flag) {
  return serve([&](Process& self) {
    self.use_communicator(comm);
    *flag = 0;
  });
}

int MPI_Comm_group(MPI_Comm comm, MPI_Group* group) {
  return serve([&](Process& self) {
    *group = self.objects.groups.add(self.use_communicator(comm)->shared->members);
  });
}

int MPI_Comm_compare(MPI_Comm one, MPI_Comm other, int* result) {
  return serve([&](Process& self) {
    const Members& first = *self.use_communicator(one)->shared->members;
    *result = first.compare(*self.use_communicator(other)->shared->members);
    if (*result == MPI_IDENT && one != other) *result = MPI_CONGRUENT;
  });
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm* made) { return serve_blocking(duplicating(comm, made)); }

int MPI_Comm_dup_with_info(MPI_Comm comm, MPI_Info /*hints*/, MPI_Comm* made) {
  return serve_blocking(duplicating(comm, made));
}

int MPI_Comm_idup(MPI_Comm comm, MPI_Comm* made, MPI_Request* request) {
  return serve_immediate(duplicating(comm, made), request);
}

int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm* made) {
  return serve([&](Process& self) {
    const Caller caller = caller_in(self, comm);
    const MembersPointer members = subgroup(caller, group);
    const int colour = members->contains(self.node) ? (*members)[0].value : MPI_UNDEFINED;
    *made = derive(caller, colour, [&] { return MembersPointer(members); });
  });
}

int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm* made) {
  return serve([&](Process& self) {
    const Caller caller = caller_in(self, comm);
    *made = form(caller, subgroup(caller, group), tag);
  });
}

int MPI_Comm_split(MPI_Comm comm, int colour, int key, MPI_Comm* made) {
  return serve([&](Process& self) { *made = split(caller_in(self, comm), colour, key); });
}

// No two nodes share a memory.
int MPI_Comm_split_type(MPI_Comm comm, int type, int key, MPI_Info /*hints*/, MPI_Comm* made) {
  return serve([&](Process& self) {
    *made = split(caller_in(self, comm), type == MPI_UNDEFINED ? type : self.node.value, key);
  });
}

int MPI_Comm_free(MPI_Comm* comm) {
  return serve([&](Process& self) {
    if (*comm == MPI_COMM_WORLD || *comm == MPI_COMM_SELF)
      refuse(MPI_ERR_COMM, "its communicator is predefined");
    delete_attributes(*self.objects.communicators[*comm]);
    self.objects.communicators.remove(*comm);
  });
}

int MPI_Comm_get_name(MPI_Comm comm, char* name, int* length) {
  return serve([&](Process& self) {
    give_text(name, length, self.use_communicator(comm)->name, MPI_MAX_OBJECT_NAME);
  });
}

int MPI_Comm_set_name(MPI_Comm comm, const char* name) {
  return serve([&](Process& self) { self.use_communicator(comm)->name = name; });
}

}  // extern "C"
}  // namespace mpesim::mpi
