// Does one thing, so that its cycles can be known.

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char** argv) {
  int rank, done = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const int size = atoi(argv[2]);
  char* const data = calloc(size, 1);
  MPI_Request request;

  if (strcmp(argv[1], "bcast") == 0) MPI_Bcast(data, size, MPI_BYTE, 0, MPI_COMM_WORLD);
  if (strcmp(argv[1], "loop") == 0) {
    for (volatile int step = 0; step < size; ++step) continue;
  }
  if (strcmp(argv[1], "poll") == 0) {
    if (rank == 0) usleep(10), MPI_Isend(data, size, MPI_BYTE, 1, 0, MPI_COMM_WORLD, &request);
    if (rank == 1) MPI_Irecv(data, size, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &request);
    while (!done) MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  }
  if (strcmp(argv[1], "clock") == 0) {
    while (MPI_Wtime() < size * 1e-6) continue;
    srand(time(NULL));
    printf("%d\n", rand());
  }
  if (strcmp(argv[1], "read") == 0) printf("%d read %d\n", rank, getchar());
  if (rank == 0) printf("%.0f ns\n", MPI_Wtime() * 1e9);
  return MPI_Finalize();
}
