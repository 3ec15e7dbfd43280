#include "transcript.h"

static MPI_Group everyone;

static void note_group(const char* what, MPI_Group group) {
  int size, own, places[most_ranks], members[most_ranks];
  MPI_Group_size(group, &size);
  MPI_Group_rank(group, &own);
  for (int at = 0; at < size; ++at) places[at] = at;
  MPI_Group_translate_ranks(group, size, places, everyone, members);
  members[size] = plain(own);
  note_ints(what, members, size + 1);
}

/// Uses it, shows its members and frees it.
static void try_communicator(const char* what, MPI_Comm comm) {
  if (comm == MPI_COMM_NULL) return NOTE(what, -1);
  MPI_Group group;
  MPI_Status status;
  int own, size, likeness, value = rank, from;
  MPI_Comm_rank(comm, &own);
  MPI_Comm_size(comm, &size);
  MPI_Comm_group(comm, &group);
  note_group(what, group);
  MPI_Comm_compare(comm, WORLD, &likeness);
  MPI_Bcast(&value, 1, MPI_INT, size - 1, comm);
  MPI_Sendrecv(&rank, 1, MPI_INT, (own + 1) % size, 0, &from, 1, MPI_INT, MPI_ANY_SOURCE, 0, comm,
               &status);
  NOTE(what, value, from, status.MPI_SOURCE, likeness == MPI_CONGRUENT, likeness == MPI_SIMILAR);
  MPI_Comm_free(&comm);
}

static void groups(void) {
  MPI_Group even, backwards, rest, made;
  MPI_Comm comm;
  int likeness;
  MPI_Group_range_incl(everyone, 1, (int[][3]){{0, ranks - 1, 2}}, &even), note_group("even", even);
  MPI_Group_range_incl(everyone, 1, (int[][3]){{ranks - 1, 0, -1}}, &backwards);
  MPI_Group_excl(backwards, 1, (int[]){0}, &rest), note_group("rest", rest);
  MPI_Group_range_excl(everyone, 1, (int[][3]){{0, ranks - 1, 3}}, &made), note_group("excl", made);
  MPI_Group_union(rest, even, &made), note_group("union", made);
  MPI_Group_intersection(rest, even, &made), note_group("both", made);
  MPI_Group_difference(backwards, even, &made), note_group("difference", made);
  MPI_Group_compare(backwards, everyone, &likeness);
  NOTE("likeness", likeness == MPI_SIMILAR, likeness == MPI_IDENT);
  MPI_Comm_create(WORLD, rank % 2 ? made : even, &comm), try_communicator("halves", comm);
  MPI_Comm_create(WORLD, rest, &comm), try_communicator("created", comm);
  for (int again = 0; again < 2 && rank % 2 == 0; ++again)
    MPI_Comm_create_group(WORLD, even, 1, &comm), try_communicator("formed", comm);
}

static void splits(void) {
  MPI_Comm comm, inner;
  MPI_Request request;
  MPI_Comm_split(WORLD, rank == 1 ? MPI_UNDEFINED : rank % 2, -rank, &comm);
  if (comm != MPI_COMM_NULL)
    MPI_Comm_split(comm, rank / 4, 0, &inner), try_communicator("inner", inner);
  try_communicator("split", comm);
  MPI_Comm_dup(MPI_COMM_SELF, &comm), try_communicator("self", comm);
  MPI_Comm_idup(WORLD, &comm, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  try_communicator("copy", comm);
}

static void grids(void) {
  for (int count = 1; count < 200; count += 7 + count / 5) {
    int two[2] = {0}, three[3] = {0}, fixed[3] = {0, 2, 0};
    MPI_Dims_create(count, 2, two), MPI_Dims_create(count, 3, three),
        MPI_Dims_create(2 * count, 3, fixed);
    if (rank == 0) NOTE("sizes", two[0], two[1], three[0], three[1], three[2], fixed[0], fixed[2]);
  }
  int sizes[2] = {ranks > 2 ? 3 : 1, 0}, periods[2] = {1, 0}, place[2], ends[4], found,
      in[4] = {-1, -1, -1, -1};
  MPI_Comm grid, row;
  sizes[1] = ranks / sizes[0];
  MPI_Cart_create(WORLD, 2, sizes, periods, 0, &grid);
  if (grid == MPI_COMM_NULL) return NOTE("no grid", 0);
  MPI_Cart_get(grid, 2, sizes, periods, place);
  MPI_Cart_shift(grid, 0, 1, &ends[0], &ends[1]);
  MPI_Cart_shift(grid, 1, -1, &ends[2], &ends[3]);
  MPI_Cart_rank(grid, (int[]){place[0] - 4, place[1]}, &found);
  NOTE("grid", place[0], place[1], periods[0], ends[0], ends[1], plain(ends[2]), plain(ends[3]),
       found);
  MPI_Neighbor_allgather(&rank, 1, MPI_INT, in, 1, MPI_INT, grid);
  note_ints("neighbours", in, 4);
  if (ranks > 2) MPI_Neighbor_alltoall(numbers(4, 0), 1, MPI_INT, in, 1, MPI_INT, grid);
  note_ints("neighbours", in, 4);
  for (int kept = 0; kept < 2; ++kept) {
    MPI_Cart_sub(grid, (int[]){kept, !kept}, &row);
    MPI_Cart_get(row, 1, sizes, periods, place);
    NOTE("row", sizes[0], periods[0], place[0]);
    try_communicator("row", row);
  }
}

static int on_delete(MPI_Comm comm, int key, void* value, void* state) {
  NOTE("deleted", comm == WORLD, key != MPI_KEYVAL_INVALID, *(int*)value, state == NULL);
  return MPI_SUCCESS;
}

static void attributes_and_names(void) {
  int key, has, length, *value;
  char text[MPI_MAX_OBJECT_NAME];
  MPI_Comm copy;
  MPI_Info info;
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, on_delete, &key, NULL);
  MPI_Comm_set_attr(WORLD, key, &next);
  MPI_Comm_dup(WORLD, &copy);
  MPI_Comm_delete_attr(WORLD, key);
  MPI_Comm_get_attr(copy, key, &value, &has);
  NOTE("attribute", has, *value);
  MPI_Comm_free(&copy);
  MPI_Comm_get_attr(WORLD, MPI_TAG_UB, &value, &has);
  NOTE("highest tag", has, *value >= 32767);
  MPI_Comm_get_name(WORLD, text, &length), note("%s %d\n", text, length);
  MPI_Type_get_name(MPI_UINT16_T, text, &length), note("%s %d\n", text, length);
  MPI_Info_create(&info);
  MPI_Info_set(info, "colour", "red"), MPI_Info_set(info, "colour", "green");
  MPI_Info_get_nkeys(info, &length);
  MPI_Info_get(info, "colour", 20, text, &has), note("%s %d %d\n", text, length, has);
}

int main(void) {
  begin();
  MPI_Comm_group(WORLD, &everyone);
  groups();
  splits();
  grids();
  attributes_and_names();
  return end();
}
