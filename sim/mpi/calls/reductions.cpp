#include "sim/mpi/library/reductions.h"

#include <vector>

#include "sim/mpi/calls/collective_arguments.h"

namespace mpesim::mpi {
namespace {

struct Vectors {
  const void* out;
  void* in;
  int count;
  MPI_Datatype type;
  MPI_Op op;

  /// `terms` counts the elements that go in.
  Operands operands(const Process& self, bool gets_result, MPI_Aint terms) const {
    const Objects& objects = self.objects;
    if (gets_result && out == in && out != nullptr && count > 0)
      refuse(MPI_ERR_BUFFER, "it sends and receives in one buffer; send from MPI_IN_PLACE");
    return {objects.buffer(out == MPI_IN_PLACE && gets_result ? in : out, terms, type),
            gets_result ? objects.buffer(in, count, type) : Own(), objects.reducer(op, type)};
  }
};

auto reducing(Vectors vectors, int root, MPI_Comm comm) {
  return [=](Process& self) {
    const Caller caller = caller_in(self, comm, root);
    return reduce(caller, vectors.operands(self, caller.rank() == root, vectors.count), root);
  };
}

auto reducing_everywhere(Vectors vectors, MPI_Comm comm) {
  return [=](Process& self) {
    const Caller caller = caller_in(self, comm);
    return allreduce(caller, vectors.operands(self, true, vectors.count));
  };
}

auto scanning(Vectors vectors, bool is_exclusive, MPI_Comm comm) {
  return [=](Process& self) {
    const Caller caller = caller_in(self, comm);
    const bool gets_result = !is_exclusive || caller.rank() > 0;
    Operands operands =
        vectors.operands(self, gets_result || vectors.out == MPI_IN_PLACE, vectors.count);
    if (!gets_result) operands.result.reset();
    return scan(caller, operands, is_exclusive ? "exscan" : "scan");
  };
}

/// Without `listed`, every rank gets the same count.
auto reducing_in_parts(Vectors vectors, const int* listed, MPI_Comm comm) {
  return [=](Process& self) {
    const Caller caller = caller_in(self, comm);
    std::vector<int> counts(caller.ranks(), vectors.count);
    if (listed != nullptr) counts.assign(listed, listed + caller.ranks());
    MPI_Aint terms = 0;
    for (const int count : counts) terms += not_negative(count);
    Vectors own = vectors;
    own.count = counts[caller.rank()];
    return reduce_scatter(caller, own.operands(self, true, terms), counts);
  };
}

}  // namespace

extern "C" {

int MPI_Reduce(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, int root,
               MPI_Comm comm) {
  return serve_blocking(reducing({out, in, count, type, op}, root, comm));
}

int MPI_Ireduce(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, int root,
                MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(reducing({out, in, count, type, op}, root, comm), request);
}

int MPI_Allreduce(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm comm) {
  return serve_blocking(reducing_everywhere({out, in, count, type, op}, comm));
}

int MPI_Iallreduce(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op,
                   MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(reducing_everywhere({out, in, count, type, op}, comm), request);
}

int MPI_Scan(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  return serve_blocking(scanning({out, in, count, type, op}, false, comm));
}

int MPI_Iscan(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm,
              MPI_Request* request) {
  return serve_immediate(scanning({out, in, count, type, op}, false, comm), request);
}

int MPI_Exscan(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  return serve_blocking(scanning({out, in, count, type, op}, true, comm));
}

int MPI_Iexscan(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                MPI_Request* request) {
  return serve_immediate(scanning({out, in, count, type, op}, true, comm), request);
}

int MPI_Reduce_scatter_block(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op,
                             MPI_Comm comm) {
  return serve_blocking(reducing_in_parts({out, in, count, type, op}, nullptr, comm));
}

int MPI_Ireduce_scatter_block(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op,
                              MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(reducing_in_parts({out, in, count, type, op}, nullptr, comm), request);
}

int MPI_Reduce_scatter(const void* out, void* in, const int counts[], MPI_Datatype type, MPI_Op op,
                       MPI_Comm comm) {
  return serve_blocking(reducing_in_parts({out, in, 0, type, op}, counts, comm));
}

int MPI_Ireduce_scatter(const void* out, void* in, const int counts[], MPI_Datatype type, MPI_Op op,
                        MPI_Comm comm, MPI_Request* request) {
  return serve_immediate(reducing_in_parts({out, in, 0, type, op}, counts, comm), request);
}

int MPI_Reduce_local(const void* terms, void* into, int count, MPI_Datatype type, MPI_Op op) {
  return serve([&](Process& self) {
    self.objects.reducer(op, type).combine(terms, into, not_negative(count));
  });
}

int MPI_Op_create(MPI_User_function* function, int commutes, MPI_Op* op) {
  return serve([&](Process& self) {
    *op = self.objects.operators.add(
        std::make_shared<UserOperator>(UserOperator{function, commutes != 0}));
  });
}

int MPI_Op_commutative(MPI_Op op, int* commutes) {
  return serve([&](Process& self) {
    *commutes = int(is_predefined_operator(op) || self.objects.operators[op]->commutes);
  });
}

int MPI_Op_free(MPI_Op* op) {
  return serve([&](Process& self) { self.objects.operators.remove(*op); });
}

}  // extern "C"
}  // namespace mpesim::mpi
