// Its malloc reads the clock, as mimalloc's does, and must not be entered again then.
// Each rank first makes a different number of calls.

#include <mpi.h>
#include <stdlib.h>
#include <time.h>

void* __libc_malloc(size_t size);

enum { first_date = 1000000000 };

static volatile int reads_clock, is_inside, simulated_readings;

void* malloc(size_t size) {
  if (is_inside++) abort();
  if (reads_clock && time(NULL) == first_date) ++simulated_readings;
  void* const memory = __libc_malloc(size);
  --is_inside;
  return memory;
}

int main(int argc, char** argv) {
  int rank, unused;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank > 0) MPI_Comm_size(MPI_COMM_WORLD, &unused);
  if (rank > 1) MPI_Initialized(&unused);
  if (rank > 2) MPI_Finalized(&unused);
  if (rank > 3) MPI_Query_thread(&unused);
  if (rank > 4) MPI_Type_size(MPI_INT, &unused);
  reads_clock = 1;
  void* volatile const memory = malloc(1);
  free(memory);
  MPI_Barrier(MPI_COMM_WORLD);  // What the library allocates is no reading of the program's.
  reads_clock = 0;
  MPI_Finalize();
  return simulated_readings != 1;
}
