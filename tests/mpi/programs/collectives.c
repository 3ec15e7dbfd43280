#include <complex.h>

#include "transcript.h"

static MPI_Comm comm;
static MPI_Request request;
static int immediate;

/// The blocking call, or the other with a wait.
#define EITHER(blocking, other, ...)                                                             \
  (immediate ? (MPI_##other(__VA_ARGS__, comm, &request), MPI_Wait(&request, MPI_STATUS_IGNORE)) \
             : MPI_##blocking(__VA_ARGS__, comm))

static void regular(int count, int root, int own) {
  const int all = count * ranks;
  int *out = numbers(all, 1), *in = numbers(all, 2), results[9], *result = results;
  EITHER(Bcast, Ibcast, in, count, MPI_INT, root);
  *result++ = digest(in, all);
  EITHER(Gather, Igather, out, count, MPI_INT, in, count, MPI_INT, root);
  *result++ = digest(in, all);
  EITHER(Scatter, Iscatter, out, count, MPI_INT, in, count, MPI_INT, root);
  *result++ = digest(in, all);
  EITHER(Allgather, Iallgather, out, count, MPI_INT, in, count, MPI_INT);
  *result++ = digest(in, all);
  EITHER(Alltoall, Ialltoall, out, count, MPI_INT, in, count, MPI_INT);
  *result++ = digest(in, all);
  EITHER(Alltoall, Ialltoall, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, in, count, MPI_INT);
  *result++ = digest(in, all);
  EITHER(Gather, Igather, own == root ? MPI_IN_PLACE : out, count, MPI_INT, in, count, MPI_INT,
         root);
  *result++ = digest(in, all);
  EITHER(Scatter, Iscatter, in, count, MPI_INT, own == root ? MPI_IN_PLACE : out, count, MPI_INT,
         root);
  *result++ = digest(out, all);
  EITHER(Allgather, Iallgather, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, out, count, MPI_INT);
  *result++ = digest(out, all);
  note_ints("regular", results, 9);
}

static void irregular(int scale, int root, int own) {
  int counts[most_ranks], offsets[most_ranks], pairs[most_ranks], bytes[most_ranks];
  MPI_Datatype types[most_ranks];
  const int all = 4 * scale * ranks;
  for (int other = 0; other < ranks; ++other) {
    counts[other] = (other + 1) % 3 * scale;
    pairs[other] = (other + own) % 4 * scale;
    offsets[other] = (ranks - 1 - other) * 4 * scale;
    bytes[other] = offsets[other] * (int)sizeof(int);
    types[other] = (other + own) % 2 ? MPI_INT : MPI_SHORT;
  }
  int *out = numbers(all, 3), *in = numbers(all, 4), results[8], *result = results;
  EITHER(Gatherv, Igatherv, out, counts[own], MPI_INT, in, counts, offsets, MPI_INT, root);
  *result++ = digest(in, all);
  EITHER(Scatterv, Iscatterv, out, counts, offsets, MPI_INT, in, counts[own], MPI_INT, root);
  *result++ = digest(in, all);
  EITHER(Allgatherv, Iallgatherv, out, counts[own], MPI_INT, in, counts, offsets, MPI_INT);
  *result++ = digest(in, all);
  EITHER(Alltoallv, Ialltoallv, out, pairs, offsets, MPI_INT, in, pairs, offsets, MPI_INT);
  *result++ = digest(in, all);
  EITHER(Alltoallw, Ialltoallw, in, pairs, bytes, types, out, pairs, bytes, types);
  *result++ = digest(out, all);
  EITHER(Alltoallv, Ialltoallv, MPI_IN_PLACE, NULL, NULL, MPI_DATATYPE_NULL, in, pairs, offsets,
         MPI_INT);
  *result++ = digest(in, all);
  EITHER(Allgatherv, Iallgatherv, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, out, counts, offsets,
         MPI_INT);
  *result++ = digest(out, all);
  EITHER(Reduce_scatter, Ireduce_scatter, out, in, counts, MPI_INT, MPI_SUM);
  *result++ = digest(in, all);
  note_ints("irregular", results, 8);
}

static int modulus;  // So that an operator needs its rank's globals.

/// Composes the maps x -> ax + b, each of which is a * 1000 + b. That does not commute.
static void compose(void* terms, void* into, int* count, MPI_Datatype* type) {
  for (int at = 0; at < *count && *type == MPI_INT; ++at) {
    const int left = ((int*)terms)[at], right = ((int*)into)[at];
    ((int*)into)[at] = left / 1000 * (right / 1000) % modulus * 1000 +
                       (left / 1000 * (right % 1000) + left % 1000) % modulus;
  }
}

static void reductions(int count, MPI_Op op, int root, int own) {
  const int all = count * ranks;
  int *out = numbers(all, 5), *in = numbers(all, 6), results[7], *result = results;
  for (int at = 0; at < all; ++at) out[at] += 2000;
  EITHER(Reduce, Ireduce, out, in, count, MPI_INT, op, root);
  *result++ = digest(in, all);
  EITHER(Allreduce, Iallreduce, out, in, count, MPI_INT, op);
  *result++ = digest(in, all);
  EITHER(Scan, Iscan, out, in, count, MPI_INT, op);
  *result++ = digest(in, all);
  EITHER(Exscan, Iexscan, out, in, count, MPI_INT, op);
  *result++ = own > 0 ? digest(in, all) : 0;
  EITHER(Reduce_scatter_block, Ireduce_scatter_block, out, in, count, MPI_INT, op);
  *result++ = digest(in, count);
  EITHER(Allreduce, Iallreduce, MPI_IN_PLACE, in, count, MPI_INT, op);
  *result++ = digest(in, count);
  EITHER(Scan, Iscan, MPI_IN_PLACE, out, count, MPI_INT, op);
  *result++ = digest(out, all);
  note_ints("reductions", results, 7);
}

static void operators(void) {
  const MPI_Op all[] = {MPI_MAX, MPI_MIN,  MPI_SUM,  MPI_PROD, MPI_LAND,
                        MPI_LOR, MPI_LXOR, MPI_BAND, MPI_BOR,  MPI_BXOR};
  for (int op = 0; op < 10; ++op) {
    unsigned char small[2] = {200 + rank, rank % 3}, small_result[2];
    long large[2] = {-3 - rank, rank % 2}, large_result[2];
    MPI_Allreduce(small, small_result, 2, MPI_UNSIGNED_CHAR, all[op], comm);
    MPI_Allreduce(large, large_result, 2, MPI_LONG, all[op], comm);
    double real = 0.5 - rank;
    if (op < 4) MPI_Allreduce(MPI_IN_PLACE, &real, 1, MPI_DOUBLE, all[op], comm);
    note("%d operator %d: %d %d %ld %ld %g\n", rank, op, small_result[0], small_result[1],
         large_result[0], large_result[1], real);
  }
  struct {
    double value;
    int index;
  } located[2] = {{rank % 3, rank}, {-rank / 2, rank}}, least[2], most[2];
  double complex product = 1 + rank % 2 * I;
  MPI_Allreduce(located, least, 2, MPI_DOUBLE_INT, MPI_MINLOC, comm);
  MPI_Allreduce(located, most, 2, MPI_DOUBLE_INT, MPI_MAXLOC, comm);
  MPI_Allreduce(MPI_IN_PLACE, &product, 1, MPI_C_DOUBLE_COMPLEX, MPI_PROD, comm);
  NOTE("located", least[0].index, least[1].index, (int)least[1].value, most[0].index, most[1].index,
       (int)creal(product), (int)cimag(product));
}

/// Several are under way at once, and progress while the rank is blocked in something else.
static void overlapping(MPI_Comm other, MPI_Op ordered) {
  static int values[4];
  MPI_Request requests[5];
  for (int at = 0; at < 4; ++at) values[at] = 2000 + rank + at;
  for (int turn = 0; turn < 2; ++turn) {
    const int which = (turn + rank) % 2;
    MPI_Ibcast(&values[which], 1, MPI_INT, 0, which ? other : WORLD, &requests[which]);
    MPI_Iallreduce(MPI_IN_PLACE, &values[2 + which], 1, MPI_INT, ordered, which ? other : WORLD,
                   &requests[2 + which]);
  }
  MPI_Ibarrier(WORLD, &requests[4]);
  if (rank > 0) MPI_Recv(NULL, 0, MPI_INT, previous, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Waitall(5, requests, MPI_STATUSES_IGNORE);
  if (next > 0) MPI_Send(NULL, 0, MPI_INT, next, 0, WORLD);
  note_ints("overlapping", values, 4);
}

int main(void) {
  begin();
  modulus = 997;
  MPI_Op ordered;
  MPI_Comm shuffled;
  MPI_Op_create(compose, 0, &ordered);
  MPI_Comm_split(WORLD, 0, (rank * 5 + 3) % 7, &shuffled);
  for (int round = 0; round < 4; ++round) {
    const int count = (int[]){1, 0, 2500, 7}[round], root = (ranks - 1 + round) % ranks;
    int own;
    immediate = round % 2;
    comm = round < 2 ? WORLD : shuffled;
    MPI_Comm_rank(comm, &own);
    regular(count, root, own);
    irregular(count, root, own);
    reductions(count, MPI_SUM, root, own);
    reductions(count, ordered, root, own);
  }
  operators();
  overlapping(shuffled, ordered);
  return end();
}
