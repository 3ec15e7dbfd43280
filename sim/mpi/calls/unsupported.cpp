// Each of these ends the run, and so needs none of its parameters. That is why this file is
// compiled apart from those that include mpi.h.

namespace mpesim::mpi {

[[noreturn]] void refuse_unsupported(const char* name, const void* caller);

}  // namespace mpesim::mpi

#define MPESIM_MPI(result, name, parameters)                                    \
  extern "C" int MPI_##name() {                                                 \
    mpesim::mpi::refuse_unsupported("MPI_" #name, __builtin_return_address(0)); \
  }
#include "sim/mpi/include/mpi_unsupported.def"
