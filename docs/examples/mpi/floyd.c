// The shortest paths between all vertices of a graph, by Floyd and Warshall. Rank r has the rows r,
// r + ranks and so on. In step k, the owner of row k broadcasts it.
//
//     floyd VERTICES

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int edge(unsigned from, unsigned to) {
  return from == to ? 0 : 1 + (int)((from * 2654435761U ^ to * 40503U) >> 7) % 100;
}

int main(int argc, char** argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int vertices = argc > 1 ? atoi(argv[1]) : 64;
  const int rows = (vertices - rank + ranks - 1) / ranks;
  int* const distances = malloc(sizeof(int) * rows * vertices);
  int* const pivot = malloc(sizeof(int) * vertices);
  for (int at = 0; at < rows * vertices; ++at)
    distances[at] = edge(at / vertices * ranks + rank, at % vertices);

  for (int via = 0; via < vertices; ++via) {
    if (via % ranks == rank)
      memcpy(pivot, distances + via / ranks * vertices, sizeof(int) * vertices);
    MPI_Bcast(pivot, vertices, MPI_INT, via % ranks, MPI_COMM_WORLD);
    for (int* row = distances; row < distances + rows * vertices; row += vertices) {
      for (int to = 0; to < vertices; ++to) {
        if (row[via] + pivot[to] < row[to]) row[to] = row[via] + pivot[to];
      }
    }
  }

  long long own = 0, total = 0;
  for (int at = 0; at < rows * vertices; ++at) own += distances[at];
  MPI_Reduce(&own, &total, 1, MPI_LONG_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0) printf("the shortest paths add up to %lld\n", total);
  free(distances);
  free(pivot);
  MPI_Finalize();
  return 0;
}
