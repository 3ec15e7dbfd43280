// The collectives among the neighbours of a Cartesian topology.

#include "sim/mpi/calls/collective_arguments.h"

namespace mpesim::mpi {

extern "C" {

int MPI_Neighbor_allgather(const void* out, int out_count, MPI_Datatype out_type, void* in,
                           int in_count, MPI_Datatype in_type, MPI_Comm comm) {
  return serve_blocking(exchanging(with_neighbours, Repeated{out, out_count, out_type},
                                   Even{in, in_count, in_type}, comm));
}

int MPI_Ineighbor_allgather(const void* out, int out_count, MPI_Datatype out_type, void* in,
                            int in_count, MPI_Datatype in_type, MPI_Comm comm,
                            MPI_Request* request) {
  return serve_immediate(exchanging(with_neighbours, Repeated{out, out_count, out_type},
                                    Even{in, in_count, in_type}, comm),
                         request);
}

int MPI_Neighbor_allgatherv(const void* out, int out_count, MPI_Datatype out_type, void* in,
                            const int in_counts[], const int in_offsets[], MPI_Datatype in_type,
                            MPI_Comm comm) {
  return serve_blocking(exchanging(with_neighbours, Repeated{out, out_count, out_type},
                                   Uneven{in, in_counts, in_offsets, in_type}, comm));
}

int MPI_Ineighbor_allgatherv(const void* out, int out_count, MPI_Datatype out_type, void* in,
                             const int in_counts[], const int in_offsets[], MPI_Datatype in_type,
                             MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(exchanging(with_neighbours, Repeated{out, out_count, out_type},
                                    Uneven{in, in_counts, in_offsets, in_type}, comm),
                         request);
}

int MPI_Neighbor_alltoall(const void* out, int out_count, MPI_Datatype out_type, void* in,
                          int in_count, MPI_Datatype in_type, MPI_Comm comm) {
  return serve_blocking(exchanging(with_neighbours, Even{out, out_count, out_type},
                                   Even{in, in_count, in_type}, comm));
}

int MPI_Ineighbor_alltoall(const void* out, int out_count, MPI_Datatype out_type, void* in,
                           int in_count, MPI_Datatype in_type, MPI_Comm comm,
                           MPI_Request* request) {
  return serve_immediate(exchanging(with_neighbours, Even{out, out_count, out_type},
                                    Even{in, in_count, in_type}, comm),
                         request);
}

int MPI_Neighbor_alltoallv(const void* out, const int out_counts[], const int out_offsets[],
                           MPI_Datatype out_type, void* in, const int in_counts[],
                           const int in_offsets[], MPI_Datatype in_type, MPI_Comm comm) {
  return serve_blocking(exchanging(with_neighbours, Uneven{out, out_counts, out_offsets, out_type},
                                   Uneven{in, in_counts, in_offsets, in_type}, comm));
}

int MPI_Ineighbor_alltoallv(const void* out, const int out_counts[], const int out_offsets[],
                            MPI_Datatype out_type, void* in, const int in_counts[],
                            const int in_offsets[], MPI_Datatype in_type, MPI_Comm comm,
                            MPI_Request* request) {
  return serve_immediate(exchanging(with_neighbours, Uneven{out, out_counts, out_offsets, out_type},
                                    Uneven{in, in_counts, in_offsets, in_type}, comm),
                         request);
}

int MPI_Neighbor_alltoallw(const void* out, const int out_counts[], const MPI_Aint out_offsets[],
                           const MPI_Datatype out_types[], void* in, const int in_counts[],
                           const MPI_Aint in_offsets[], const MPI_Datatype in_types[],
                           MPI_Comm comm) {
  return serve_blocking(exchanging(with_neighbours,
                                   Mixed<MPI_Aint>{out, out_counts, out_offsets, out_types},
                                   Mixed<MPI_Aint>{in, in_counts, in_offsets, in_types}, comm));
}

int MPI_Ineighbor_alltoallw(const void* out, const int out_counts[], const MPI_Aint out_offsets[],
                            const MPI_Datatype out_types[], void* in, const int in_counts[],
                            const MPI_Aint in_offsets[], const MPI_Datatype in_types[],
                            MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(
      exchanging(with_neighbours, Mixed<MPI_Aint>{out, out_counts, out_offsets, out_types},
                 Mixed<MPI_Aint>{in, in_counts, in_offsets, in_types}, comm),
      request);
}

}  // extern "C"
}  // namespace mpesim::mpi
