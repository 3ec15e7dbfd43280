#include "models/collective/parts/summing.h"

namespace mpesim {

void receive_and_add(Schedule& schedule, const Problem& problem, Rank from, Extent part) {
  const Extent scratch{problem.size, part.size};
  schedule.receive(from, scratch);
  schedule.combine(scratch, part.offset);
}

void fold_in(Schedule& schedule, const Problem& problem, Rank rank) {
  const Hypercube cube(problem.ranks);
  const Rank mate = Hypercube::mate(rank);
  if (cube.is_guest(rank)) schedule.send(mate, problem.whole());
  if (cube.is_host(rank)) receive_and_add(schedule, problem, mate, problem.whole());
}

Schedule Halving::schedule_of(Rank rank) const {
  Schedule schedule;
  fold_in(schedule, problem_, rank);
  if (cube_.is_guest(rank)) return schedule;

  const int piece = piece_of(rank);
  for (int size = cube_.corners() / 2; size > 0; size /= 2) {
    const Rank peer = owner_of(piece ^ size);
    const int kept = Hypercube::subcube(piece, size);
    const int given = kept ^ size;
    schedule.send(peer, share(given, given + size));
    receive_and_add(schedule, problem_, peer, share(kept, kept + size));
  }
  return schedule;
}

std::uint64_t Halving::transfers() const {
  // In each round, the corners that receive are those whose run of pieces holds a word.
  const int owners = nonempty_pieces(problem_, cube_.corners());
  std::uint64_t total = cube_.guests();
  for (int size = 1; size < cube_.corners(); size *= 2) {
    total += Hypercube::subcube(owners - 1, size) + size;
  }
  return total;
}

Cycles Halving::cycles() const {
  // Rank 0 is the last to finish: it is a host if any rank is, and keeps the longest pieces.
  Cycles total = cube_.guests() > 0 ? time_to_send(problem_, problem_.size) : Cycles{};
  for (int size = 1; size < cube_.corners(); size *= 2) {
    total += time_to_send(problem_, share(0, size).size);
  }
  return total;
}

Formula Halving::combining() const {
  Cycles total = cube_.guests() > 0 ? problem_.time_to_combine(problem_.size) : Cycles{};
  for (int size = 1; size < cube_.corners(); size *= 2)
    total += problem_.time_to_combine(share(0, size).size);
  return {"reduce*the words that rank 0 receives in the reduce-scatter", total};
}

}  // namespace mpesim
