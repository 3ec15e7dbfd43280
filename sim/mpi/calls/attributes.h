#pragma once

#include "sim/mpi/library/communicator.h"

namespace mpesim::mpi {

/// These call the functions that the program gave with each key.
void copy_attributes(const Membership& from, Membership& to);
void delete_attributes(Membership& membership);

}  // namespace mpesim::mpi
