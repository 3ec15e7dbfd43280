// Programs for tests, written much as users write them.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/workload/program.h"

namespace mpesim {

struct Line {
  Instruction instruction;
  std::optional<Call> call;
  RequestList awaited;
};
using Lines = std::vector<Line>;

namespace op {

inline constexpr int any = -1;

Line send(int to, std::uint64_t size, int tag = 0);
Line recv(int from, std::uint64_t size, int tag = 0);
Line fwd(int from, int to, std::uint64_t size, int tag = 0);
Line compute(std::uint64_t cycles);
Line call(const Call& call);
Line wait();
Line wait_for(RequestList requests);
/// With an empty list, for any request at all.
Line wait_any(RequestList requests);
Lines sendrecv(Line send, Line recv);

/// Repeats the next `lines` lines.
Line repeat(std::uint64_t times, std::uint32_t lines);

/// The same, without blocking the core.
Line start(Line line);

}  // namespace op

/// For a failing test to show.
std::string text_of(const std::vector<Lines>& nodes);

/// Node i runs `nodes[i]`.
Program program_of(const std::vector<Lines>& nodes);

/// The same, but each node's lines wait only for what its dependencies say.
Program graph_of(const std::vector<Lines>& nodes,
                 std::vector<std::vector<Dependency>> dependencies);

}  // namespace mpesim
