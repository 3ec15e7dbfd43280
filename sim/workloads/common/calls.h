// What the `broadcast` and `collective` sections share with the same operations in programs.

#pragma once

#include <functional>
#include <string_view>

#include "models/workload/call.h"
#include "sim/config/keys/point.h"

namespace mpesim {

inline constexpr std::uint64_t max_call_transfers = 100'000'000;
inline constexpr Bytes max_memory{std::uint64_t{4} << 30};

namespace type {

Type<Bytes> message_size();

/// Any name: plugins add to them, so `check_call` is where an unknown one is refused.
Type<std::string> broadcast_algorithm();
Type<std::string> collective_algorithm();

Type<std::optional<std::uint64_t>> segments();
Type<const ElementType*> element_type();
Type<ReduceOp> reduce_op();

Type<Steps> steps();
Type<std::vector<NodeId>> distinct_nodes();

}  // namespace type

/// Throws BadInput about one of a call's own keys, such as "root".
using RefuseCall = std::function<void(std::string_view key, const std::string& why)>;

/// Returns what it asks of the machine, but for memory.
Demands check_call(const Point& point, const Call& call, const RefuseCall& refuse);

/// Notes what the point's nodes hold, and refuses it at `key` if that is over the limit.
void claim_memory(Point& point, Bytes total, std::string_view key);

}  // namespace mpesim
