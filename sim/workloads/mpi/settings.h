#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "models/core/units.h"
#include "sim/common/text.h"
#include "sim/results/tables/finished_point.h"

namespace mpesim {

struct MpiSettings {
  std::string program;
  Names arguments;
  double block_cycles = 0;
  Cycles poll;
  Bytes stack;
  std::optional<std::uint64_t> segments;
  std::map<std::string, std::string> algorithms;  ///< For "bcast", and for each other collective.
};

inline constexpr DetailTable ranks_table{"ranks.csv", "point,rank,call,calls,cycles\n"};
inline constexpr DetailTable messages_table{"messages.csv", "point,from,to,messages,bytes\n"};
inline constexpr DetailTable output_table{.file = "output.txt", .is_text = true};

/// Among a point's details and in its explanation, unless it is 0.
inline constexpr const char* exit_status_name = "exit_status";

}  // namespace mpesim
