// Makes the mistake that its argument names. A comment marks each line that the message must give.

#include <err.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define IS(name) (strcmp(argv[1], name) == 0)

static int data[10000];
static int* volatile nowhere;

static int deep(int depth) {
  volatile char frame[1 << 16] = {(char)depth};
  return depth > 1000000 ? 0 : deep(depth + 1) + frame[0];
}

int main(int argc, char** argv) {
  int rank, flag = 0;
  MPI_Request request;
  MPI_Datatype type;
  MPI_Win window;
  const MPI_Datatype types[] = {MPI_INT, MPI_FLOAT};
  if (IS("early")) MPI_Barrier(WORLD);  // early
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  printf("rank %d began\n", rank);
  MPI_Barrier(WORLD);

  if (IS("receives"))
    MPI_Recv(data, 1, MPI_INT, 1 - rank, 3, WORLD, MPI_STATUS_IGNORE);  // receives
  if (IS("sends")) {
    MPI_Send(data, 10000, MPI_INT, 1 - rank, 0, WORLD);  // sends
    MPI_Recv(data, 10000, MPI_INT, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE);
  }
  if (IS("waits") && rank == 1) {
    MPI_Irecv(data, 1, MPI_INT, 0, 0, WORLD, &request);  // posts
    MPI_Wait(&request, MPI_STATUS_IGNORE);               // waits
  }
  if (IS("alone") && rank == 1) MPI_Barrier(WORLD);  // alone
  if (IS("truncates") && rank == 0) MPI_Send(data, 3, MPI_INT, 1, 0, WORLD);
  if (IS("truncates") && rank == 1)
    MPI_Recv(data, 2, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);   // truncates
  if (IS("roots")) MPI_Bcast(data, 1, MPI_INT, rank, WORLD);      // roots
  if (IS("sizes")) MPI_Bcast(data, 1 + rank, MPI_INT, 0, WORLD);  // sizes
  if (IS("calls") && rank == 0) MPI_Bcast(data, 1, MPI_INT, 0, WORLD);
  if (IS("calls") && rank == 1) MPI_Barrier(WORLD);                                     // calls
  if (IS("rank") && rank == 1) MPI_Send(data, 1, MPI_INT, 2, 0, WORLD);                 // rank
  if (IS("pointer") && rank == 1) MPI_Send((int*)64, 1, MPI_INT, 0, 0, WORLD);          // pointer
  if (IS("skips") && rank == 1) MPI_Reduce(data, NULL, 1, MPI_INT, MPI_SUM, 0, WORLD);  // skips
  if (IS("types")) MPI_Allreduce(&rank, data, 1, types[rank], MPI_SUM, WORLD);          // types
  if (IS("counts"))
    MPI_Gatherv(&rank, rank, MPI_INT, data, data, data, MPI_INT, 0, WORLD);  // counts
  if (IS("errx") && rank == 1) errx(9, "no input");
  if (IS("uncommitted") && rank == 1) {
    MPI_Type_contiguous(2, MPI_INT, &type);
    MPI_Send(data, 1, type, 0, 0, WORLD);  // uncommitted
  }
  if (IS("window") && rank == 1)
    MPI_Win_create(data, 4, 1, MPI_INFO_NULL, WORLD, &window);  // window
  if (IS("crash") && rank == 1) *nowhere = 1;                   // crash
  if (IS("asserts") && rank == 1) abort();                      // asserts
  if (IS("recurses") && rank == 1) deep(0);
  if (IS("aborts") && rank == 1) MPI_Abort(WORLD, 42);  // aborts
  if (IS("unfinished") && rank == 1) return 0;
  if (IS("unreceived") && rank == 1) MPI_Send(data, 1, MPI_INT, 0, 0, WORLD);
  for (volatile int spins = IS("spins") && rank == 1; spins;) continue;  // spins
  while (IS("polls") && rank == 1 && !flag) MPI_Iprobe(0, 0, WORLD, &flag, MPI_STATUS_IGNORE);

  MPI_Finalize();
  if (IS("leaves")) _exit(5 * rank);
  return IS("status") ? 7 * rank : 0;
}
