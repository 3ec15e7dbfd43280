// Heat spreads from the top edge of a square plate. Each rank has a band of rows, and swaps its
// outer ones with its neighbours in each step. Rank 0 broadcasts the settings once.
//
//     stencil STEPS SIDE

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  int rank, ranks, settings[2] = {5, 120};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  for (int at = 1; rank == 0 && at < argc && at <= 2; ++at) settings[at - 1] = atoi(argv[at]);
  MPI_Bcast(settings, 2, MPI_INT, 0, MPI_COMM_WORLD);
  const int steps = settings[0], side = settings[1];
  if (side < ranks) {
    if (rank == 0) fprintf(stderr, "the side must be at least the number of ranks\n");
    MPI_Finalize();
    return 1;
  }

  const int rows = side / ranks + (rank < side % ranks), width = side + 2;
  const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  const int below = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;
  double* now = calloc((size_t)(rows + 2) * width, sizeof(double));
  double* next = calloc((size_t)(rows + 2) * width, sizeof(double));
  for (int column = 1; rank == 0 && column <= side; ++column) now[column] = next[column] = 100;

  double heat = 0;
  for (int step = 0; step < steps; ++step) {
    MPI_Request halo[4];
    MPI_Irecv(now, width, MPI_DOUBLE, above, 0, MPI_COMM_WORLD, &halo[0]);
    MPI_Irecv(now + (rows + 1) * width, width, MPI_DOUBLE, below, 0, MPI_COMM_WORLD, &halo[1]);
    MPI_Isend(now + width, width, MPI_DOUBLE, above, 0, MPI_COMM_WORLD, &halo[2]);
    MPI_Isend(now + rows * width, width, MPI_DOUBLE, below, 0, MPI_COMM_WORLD, &halo[3]);
    MPI_Waitall(4, halo, MPI_STATUSES_IGNORE);

    heat = 0;
    for (int row = 1; row <= rows; ++row) {
      for (int at = row * width + 1; at <= row * width + side; ++at)
        heat += next[at] = (now[at - 1] + now[at + 1] + now[at - width] + now[at + width]) / 4;
    }
    MPI_Allreduce(MPI_IN_PLACE, &heat, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    double* const old = now;
    now = next;
    next = old;
  }
  if (rank == 0) printf("after %d steps the mean temperature is %.4f\n", steps, heat / side / side);
  free(now);
  free(next);
  MPI_Finalize();
  return 0;
}
