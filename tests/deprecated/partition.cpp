#include "models/cipher/partition.h"

using namespace mpesim;

Chunk first_chunk() { return Dealer({}, 8, std::vector<Seat>(2)).next_for(0); }
