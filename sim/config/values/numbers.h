#pragma once

#include <cstdint>
#include <string_view>

#include "sim/config/yaml/field.h"

namespace mpesim {

/// What a number measures, which decides the units that it may carry.
enum class Quantity : std::uint8_t { none, count, bytes, cycles, hertz, inches, real };

/// The unit of a quantity's numbers in results, such as "bytes"; empty if it has none.
std::string_view unit_of(Quantity quantity);

/// Both refuse anything else, saying that `what` was expected.
std::uint64_t read_whole(const Field& field, Quantity quantity, std::string_view what);
double read_real(const Field& field, Quantity quantity, std::string_view what);

/// Such as "1 GiB" or "100 bytes".
std::string describe_bytes(std::uint64_t bytes);

}  // namespace mpesim
