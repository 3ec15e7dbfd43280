#include "models/cipher/cores.h"

using namespace mpesim;

std::vector<Seat> two_threads(std::span<const CoreKind> cores) { return seat_threads(cores, 2); }
