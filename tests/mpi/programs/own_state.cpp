// What a process has to itself, each rank must have too. Every step is followed by a barrier, in
// which the others run.

#include <getopt.h>
#include <unistd.h>

#include <cerrno>
#include <iostream>
#include <stdexcept>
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

thread_local std::vector<int> per_thread{1};

void exceptions_and_streams() {
  std::ios::sync_with_stdio(false);
  std::cout.precision(3 + rank);
  try {
    per_thread[0] += rank;
    throw std::runtime_error(std::to_string(rank));
  } catch (...) {
    let_others_run();
    try {
      throw;
    } catch (const std::exception& error) {
      note("%d caught %s %d %d\n", rank, error.what(), per_thread[0], int(std::cout.precision()));
    }
  }
  const int own = getpid();
  int highest = 0;
  int sharing = 0;
  MPI_Allreduce(&own, &highest, 1, MPI_INT, MPI_MAX, WORLD);
  const int has_highest = own == highest ? 1 : 0;
  MPI_Allreduce(&has_highest, &sharing, 1, MPI_INT, MPI_SUM, WORLD);
  note("%d pid %d\n", rank, sharing);
}

int main(int argc, char** argv) {
  begin();
  std::atexit([] { rank == 0 ? std::puts("at exit") : 0; });
  for (int option = 0; (option = getopt(argc, argv, "abn:")) != -1;) {
    let_others_run();
    note("%d option %c %s\n", rank, option, option == 'n' ? optarg : "");
  }
  argv[optind][0] = static_cast<char>('A' + rank);

  exceptions_and_streams();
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
