#include "models/core/observer.h"

using namespace mpesim;

constexpr Note note{.happening = Happening::grant};
static_assert(note.happening < Happening::send_traffic);
