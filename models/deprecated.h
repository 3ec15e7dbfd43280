// The earlier names of what has been renamed. Each header that had one includes this, which only
// declares, and so depends on no layer.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace mpesim {

enum class NoteKind : std::uint8_t;
using Happening [[deprecated("use NoteKind")]] = NoteKind;

struct Environment;
using Surroundings [[deprecated("use Environment")]] = Environment;

class DeliveryChecker;
using Ledger [[deprecated("use DeliveryChecker")]] = DeliveryChecker;

class PointToPoint;
using Messenger [[deprecated("use PointToPoint")]] = PointToPoint;

class ChunkScheduler;
using Dealer [[deprecated("use ChunkScheduler")]] = ChunkScheduler;

struct ThreadWork;
using Stint [[deprecated("use ThreadWork")]] = ThreadWork;

struct ThreadPlacement;
using Seat [[deprecated("use ThreadPlacement")]] = ThreadPlacement;

struct CoreKind;
[[deprecated("use place_threads")]] std::vector<ThreadPlacement> seat_threads(
    std::span<const CoreKind> cores, int threads);

}  // namespace mpesim
