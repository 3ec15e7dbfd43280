// An executable's entry point hands its `main` to this function of the C library's, before any of
// its constructors has run. Taking its place makes the process an `mpesim mpirun`, whose workers
// then start the program once for each rank.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <functional>

#include "sim/cli/commands.h"
#include "sim/mpi/launch/point.h"
#include "sim/system/console.h"

namespace {

void refuse_other_launchers() {
  for (const char* variable : {"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"}) {
    const char* const ranks = std::getenv(variable);
    if (ranks == nullptr || std::string_view(ranks) == "1") continue;
    mpesim::tell("mpesim: this program was built for mpesim; start it with `mpesim mpirun`\n");
    _exit(static_cast<int>(mpesim::Status::bad_input));
  }
}

}  // namespace

extern "C" int __libc_start_main(mpesim::mpi::Executable::Main main, int argc, char** argv) {
  using namespace mpesim;
  Names words(argv + 1, argv + argc);
  if (std::getenv(launched_variable) == nullptr) {  // On its own, as MPI allows, it is one rank.
    refuse_other_launchers();
    words.insert(words.begin(), {"mpirun", "-np", "1", "--", argv[0]});
  }
  unsetenv(launched_variable);

  const mpi::Executable executable(main);
  const int status =
      run_command_line(words, std::bind_front(mpi::run_point, std::cref(executable)));
  std::fflush(nullptr);
  _exit(status);
}
