#include <stddef.h>

#include "transcript.h"

enum { length = 400, middle = 100 };

/// Shows its measures, and what it picks from an array and puts into one.
static void try_type(const char* name, MPI_Datatype type) {
  MPI_Aint lower, extent, true_lower, true_extent;
  int size, count, values, position = 0, *out = numbers(length, 1), *in = numbers(length, 2);
  int flat[length] = {0};
  MPI_Status status;
  MPI_Type_commit(&type);
  MPI_Type_size(type, &size);
  MPI_Type_get_extent(type, &lower, &extent);
  MPI_Type_get_true_extent(type, &true_lower, &true_extent);
  NOTE(name, size, (int)lower, (int)extent, (int)true_lower, (int)true_extent);

  MPI_Sendrecv(out + middle, 2, type, next, 0, flat, length, MPI_INT, previous, 0, WORLD, &status);
  note_ints(name, flat, 2 * size / (int)sizeof(int));
  MPI_Sendrecv(out, size / (int)sizeof(int) + 1, MPI_INT, next, 0, in + middle, 2, type, previous,
               0, WORLD, &status);
  MPI_Get_count(&status, type, &count);
  MPI_Get_elements(&status, type, &values);
  NOTE(name, digest(in, length), plain(count), values);

  MPI_Bcast(out + middle, 2, type, ranks - 1, WORLD);
  MPI_Pack(out + middle, 2, type, flat, sizeof(flat), &position, WORLD);
  size = position, position = 0;
  MPI_Unpack(flat, size, &position, in + middle + 1, 2, type, WORLD);
  NOTE(name, digest(out, length), digest(in, length), position);
  MPI_Type_free(&type);
}

static void constructors(void) {
  const int lengths[] = {2, 0, 3}, offsets[] = {7, 1, -4};
  const MPI_Aint bytes[] = {28, 4, -16};
  MPI_Datatype type, inner;
  MPI_Type_contiguous(3, MPI_INT, &type), try_type("contiguous", type);
  MPI_Type_vector(3, 2, 5, MPI_INT, &type), try_type("vector", type);
  MPI_Type_vector(3, 1, -2, MPI_INT, &type), try_type("backwards", type);
  MPI_Type_create_hvector(2, 3, 20, MPI_INT, &type), try_type("hvector", type);
  MPI_Type_indexed(3, lengths, offsets, MPI_INT, &type), try_type("indexed", type);
  MPI_Type_create_hindexed(3, lengths, bytes, MPI_INT, &type), try_type("hindexed", type);
  MPI_Type_create_indexed_block(3, 2, offsets, MPI_INT, &type), try_type("block", type);
  MPI_Type_create_hindexed_block(3, 2, bytes, MPI_INT, &type), try_type("hblock", type);
  for (int order = 0; order < 2; ++order) {
    MPI_Type_create_subarray(3, (int[]){4, 5, 6}, (int[]){2, 3, 2}, (int[]){1, 2, 3},
                             order ? MPI_ORDER_C : MPI_ORDER_FORTRAN, MPI_INT, &type);
    try_type("subarray", type);
  }
  MPI_Type_vector(2, 1, 3, MPI_INT, &inner);
  MPI_Type_vector(2, 2, 3, inner, &type), try_type("nested", type);
  MPI_Type_create_resized(inner, -4, 8, &type), try_type("resized", type);
  MPI_Type_dup(inner, &type);
  MPI_Type_free(&inner);
  try_type("copy", type);
}

struct Particle {
  char kind;
  double mass[2];
  short charge;
};

static void add_particles(void* terms, void* into, int* count, MPI_Datatype* type) {
  const struct Particle* left = terms;
  for (struct Particle* right = into; type && right < (struct Particle*)into + *count;
       ++right, ++left) {
    if (left->kind > right->kind) right->kind = left->kind;
    right->mass[0] += left->mass[0];
    right->mass[1] += left->mass[1];
    right->charge += left->charge;
  }
}

static void structs(void) {
  const MPI_Aint offsets[] = {offsetof(struct Particle, kind), offsetof(struct Particle, mass),
                              offsetof(struct Particle, charge)};
  MPI_Datatype type;
  MPI_Aint lower, extent;
  MPI_Op add;
  MPI_Type_create_struct(3, (int[]){1, 2, 1}, offsets,
                         (MPI_Datatype[]){MPI_CHAR, MPI_DOUBLE, MPI_SHORT}, &type);
  MPI_Type_commit(&type);
  MPI_Type_get_extent(type, &lower, &extent);
  MPI_Op_create(add_particles, 1, &add);
  struct Particle own[50], sum[50];
  for (int at = 0; at < 50; ++at)
    own[at] = (struct Particle){'a' + rank, {at, rank / 2.0}, at - rank};
  MPI_Allreduce(own, sum, 50, type, add, WORLD);
  note("%d struct: %d %c %g %g %d\n", rank, (int)extent, sum[49].kind, sum[49].mass[0],
       sum[7].mass[1], sum[30].charge);
}

static void absolute_addresses(void) {
  static int global;
  double local = rank + 0.5;
  MPI_Aint addresses[2];
  MPI_Datatype type;
  global = 10 * rank + 1;
  MPI_Get_address(&global, &addresses[0]);
  MPI_Get_address(&local, &addresses[1]);
  MPI_Type_create_struct(2, (int[]){1, 1}, addresses, (MPI_Datatype[]){MPI_INT, MPI_DOUBLE}, &type);
  MPI_Type_commit(&type);
  MPI_Sendrecv_replace(MPI_BOTTOM, 1, type, next, 0, previous, 0, WORLD, MPI_STATUS_IGNORE);
  __asm__ volatile("" : : "r"(&global), "r"(&local) : "memory");
  note("%d absolute: %d %g\n", rank, global, local);
}

static void columns(void) {
  int *matrix = numbers(3 * ranks, 4), column[3];
  MPI_Datatype strided, type;
  MPI_Type_vector(3, 1, ranks, MPI_INT, &strided);
  MPI_Type_create_resized(strided, 0, sizeof(int), &type);
  MPI_Type_commit(&type);
  MPI_Scatter(matrix, 1, type, column, 3, MPI_INT, 0, WORLD);
  column[1] += rank;
  MPI_Allgather(column, 3, MPI_INT, matrix, 1, type, WORLD);
  note_ints("columns", matrix, 3 * ranks);
}

int main(void) {
  begin();
  constructors();
  structs();
  absolute_addresses();
  columns();
  return end();
}
