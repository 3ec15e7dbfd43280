#include "sim/mpi/calls/collective_arguments.h"

namespace mpesim::mpi {
namespace {

auto broadcasting(Even data, int root, MPI_Comm comm) {
  return [=](Process& self) {
    const Caller caller = caller_in(self, comm, root);
    return bcast(caller, data.buffer(self), root);
  };
}

template <class All>
auto gathering(decltype(gather)* collective, Even own, All all, int root, MPI_Comm comm) {
  return [=](Process& self) {
    const Caller caller = caller_in(self, comm, root);
    const bool is_root = caller.rank() == root;
    return collective(caller, own.own(self, is_root),
                      is_root ? all.blocks(self, caller.ranks()) : nullptr, root);
  };
}

template <class All>
auto scattering(decltype(scatter)* collective, All all, Even own, int root, MPI_Comm comm) {
  return [=](Process& self) {
    const Caller caller = caller_in(self, comm, root);
    const bool is_root = caller.rank() == root;
    return collective(caller, is_root ? all.blocks(self, caller.ranks()) : nullptr,
                      own.own(self, is_root), root);
  };
}

template <class All>
auto sharing(decltype(allgather)* collective, Even own, All all, MPI_Comm comm) {
  return [=](Process& self) {
    const Caller caller = caller_in(self, comm);
    return collective(caller, own.own(self, true), all.blocks(self, caller.ranks()));
  };
}

}  // namespace

extern "C" {

int MPI_Barrier(MPI_Comm comm) {
  return serve_blocking([&](Process& self) { return barrier(caller_in(self, comm)); });
}

int MPI_Ibarrier(MPI_Comm comm, MPI_Request* request) {
  return serve_immediate([&](Process& self) { return barrier(caller_in(self, comm)); }, request);
}

int MPI_Bcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm comm) {
  return serve_blocking(broadcasting(Even{data, count, type}, root, comm));
}

int MPI_Ibcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm comm,
               MPI_Request* request) {
  return serve_immediate(broadcasting(Even{data, count, type}, root, comm), request);
}

int MPI_Gather(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
               MPI_Datatype in_type, int root, MPI_Comm comm) {
  return serve_blocking(
      gathering(gather, Even{out, out_count, out_type}, Even{in, in_count, in_type}, root, comm));
}

int MPI_Igather(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                MPI_Datatype in_type, int root, MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(
      gathering(gather, Even{out, out_count, out_type}, Even{in, in_count, in_type}, root, comm),
      request);
}

int MPI_Gatherv(const void* out, int out_count, MPI_Datatype out_type, void* in,
                const int in_counts[], const int in_offsets[], MPI_Datatype in_type, int root,
                MPI_Comm comm) {
  return serve_blocking(gathering(gatherv, Even{out, out_count, out_type},
                                  Uneven{in, in_counts, in_offsets, in_type}, root, comm));
}

int MPI_Igatherv(const void* out, int out_count, MPI_Datatype out_type, void* in,
                 const int in_counts[], const int in_offsets[], MPI_Datatype in_type, int root,
                 MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(gathering(gatherv, Even{out, out_count, out_type},
                                   Uneven{in, in_counts, in_offsets, in_type}, root, comm),
                         request);
}

int MPI_Scatter(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                MPI_Datatype in_type, int root, MPI_Comm comm) {
  return serve_blocking(
      scattering(scatter, Even{out, out_count, out_type}, Even{in, in_count, in_type}, root, comm));
}

int MPI_Iscatter(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                 MPI_Datatype in_type, int root, MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(
      scattering(scatter, Even{out, out_count, out_type}, Even{in, in_count, in_type}, root, comm),
      request);
}

int MPI_Scatterv(const void* out, const int out_counts[], const int out_offsets[],
                 MPI_Datatype out_type, void* in, int in_count, MPI_Datatype in_type, int root,
                 MPI_Comm comm) {
  return serve_blocking(scattering(scatterv, Uneven{out, out_counts, out_offsets, out_type},
                                   Even{in, in_count, in_type}, root, comm));
}

int MPI_Iscatterv(const void* out, const int out_counts[], const int out_offsets[],
                  MPI_Datatype out_type, void* in, int in_count, MPI_Datatype in_type, int root,
                  MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(scattering(scatterv, Uneven{out, out_counts, out_offsets, out_type},
                                    Even{in, in_count, in_type}, root, comm),
                         request);
}

int MPI_Allgather(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                  MPI_Datatype in_type, MPI_Comm comm) {
  return serve_blocking(
      sharing(allgather, Even{out, out_count, out_type}, Even{in, in_count, in_type}, comm));
}

int MPI_Iallgather(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                   MPI_Datatype in_type, MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(
      sharing(allgather, Even{out, out_count, out_type}, Even{in, in_count, in_type}, comm),
      request);
}

int MPI_Allgatherv(const void* out, int out_count, MPI_Datatype out_type, void* in,
                   const int in_counts[], const int in_offsets[], MPI_Datatype in_type,
                   MPI_Comm comm) {
  return serve_blocking(sharing(allgatherv, Even{out, out_count, out_type},
                                Uneven{in, in_counts, in_offsets, in_type}, comm));
}

int MPI_Iallgatherv(const void* out, int out_count, MPI_Datatype out_type, void* in,
                    const int in_counts[], const int in_offsets[], MPI_Datatype in_type,
                    MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(sharing(allgatherv, Even{out, out_count, out_type},
                                 Uneven{in, in_counts, in_offsets, in_type}, comm),
                         request);
}

int MPI_Alltoall(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                 MPI_Datatype in_type, MPI_Comm comm) {
  return serve_blocking(
      exchanging(alltoall, Even{out, out_count, out_type}, Even{in, in_count, in_type}, comm));
}

int MPI_Ialltoall(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                  MPI_Datatype in_type, MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(
      exchanging(alltoall, Even{out, out_count, out_type}, Even{in, in_count, in_type}, comm),
      request);
}

int MPI_Alltoallv(const void* out, const int out_counts[], const int out_offsets[],
                  MPI_Datatype out_type, void* in, const int in_counts[], const int in_offsets[],
                  MPI_Datatype in_type, MPI_Comm comm) {
  return serve_blocking(exchanging(alltoallv, Uneven{out, out_counts, out_offsets, out_type},
                                   Uneven{in, in_counts, in_offsets, in_type}, comm));
}

int MPI_Ialltoallv(const void* out, const int out_counts[], const int out_offsets[],
                   MPI_Datatype out_type, void* in, const int in_counts[], const int in_offsets[],
                   MPI_Datatype in_type, MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(exchanging(alltoallv, Uneven{out, out_counts, out_offsets, out_type},
                                    Uneven{in, in_counts, in_offsets, in_type}, comm),
                         request);
}

int MPI_Alltoallw(const void* out, const int out_counts[], const int out_offsets[],
                  const MPI_Datatype out_types[], void* in, const int in_counts[],
                  const int in_offsets[], const MPI_Datatype in_types[], MPI_Comm comm) {
  return serve_blocking(exchanging(alltoallv, Mixed<int>{out, out_counts, out_offsets, out_types},
                                   Mixed<int>{in, in_counts, in_offsets, in_types}, comm));
}

int MPI_Ialltoallw(const void* out, const int out_counts[], const int out_offsets[],
                   const MPI_Datatype out_types[], void* in, const int in_counts[],
                   const int in_offsets[], const MPI_Datatype in_types[], MPI_Comm comm,
                   MPI_Request* request) {
  return serve_immediate(exchanging(alltoallv, Mixed<int>{out, out_counts, out_offsets, out_types},
                                    Mixed<int>{in, in_counts, in_offsets, in_types}, comm),
                         request);
}

}  // extern "C"
}  // namespace mpesim::mpi
