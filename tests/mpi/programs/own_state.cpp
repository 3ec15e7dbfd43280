// What a process has to itself, each rank must have too. Every step is followed by a barrier, in
// which the others run.

#include <getopt.h>

#include <cerrno>
#include <iostream>
#include <string>
#include <vector>

#include "transcript.h"

namespace {

std::vector<int> built(3, 7);
int initialised = 5;
int large[1 << 18] = {1, 2, 3};

struct Farewell {
  ~Farewell() {
    if (rank == 0) std::cout << "destroyed " << built.size() << std::endl;
  }
} farewell;

int sends = 0;

void let_others_run() { MPI_Barrier(WORLD); }

int counted_calls() {
  static std::string calls = "calls";
  return static_cast<int>((calls += '.').size());
}

}  // namespace

// The profiling interface.
int MPI_Send(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  ++sends;
  return PMPI_Send(data, count, type, to, tag, comm);
}

int main(int argc, char** argv) {
  begin();
  std::atexit([] { rank == 0 ? std::puts("at exit") : 0; });
  for (int option = 0; (option = getopt(argc, argv, "an:")) != -1;) {
    let_others_run();
    note("%d option %c %s\n", rank, option, option == 'n' ? optarg : "");
  }
  argv[optind][0] = static_cast<char>('A' + rank);

  char words[] = "one two three";
  note("%d unseeded %d %s\n", rank, rand(), strtok(words, " "));
  srand(rank + 2), srand48(rank);
  for (int step = 0; step <= 2; ++step) {
    built.push_back(rank);
    initialised += rank;
    large[step] += rank, large[100000 + step] += rank;
    let_others_run();
    const char* const word = strtok(nullptr, " ");
    note("%d step %d %ld %d %s %s\n", rank, rand(), lrand48(), counted_calls(), word ? word : "-",
         argv[optind]);
  }
  MPI_Request request;
  MPI_Irecv(large + 200000, 3, MPI_INT, previous, 0, WORLD, &request);
  MPI_Send(large, 3, MPI_INT, next, 0, WORLD);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  note("%d globals %d %d %d %d\n", rank, digest(built.data(), 6), initialised,
       digest(large, 1 << 18), sends);

  if (rank > 0 && freopen("/dev/null", "w", stdout) != nullptr) std::puts("unseen");
  let_others_run();
  std::exit(end());
}
