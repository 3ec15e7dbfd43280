// The earlier path of this header. Its earlier names are in models/deprecated.h.
#pragma once

#include "models/workload/point_to_point.h"
