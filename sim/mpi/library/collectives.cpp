// models/collective/operands.h says where each algorithm has its input and its result.

#include "sim/mpi/library/collectives.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/common/text.h"

namespace mpesim::mpi {
namespace {

/// The block of a rank, where the root's comes first.
ByteSpan block_of(ByteSpan memory, Bytes size, int rank, int root = 0) {
  const int place = rank == root ? 0 : rank + (rank < root ? 1 : 0);
  return slice(memory, {size * place, size});
}

void check_sizes(const Buffer& sent, const Buffer& received) {
  if (sent.size() == received.size()) return;
  refuse(MPI_ERR_TRUNCATE,
         "it sends {} to each rank, but receives {} from each; both counts are of one rank's part",
         counted(sent.size().value, "byte"), received.size().value);
}

void unpack_each(CollectiveRequest& request, const Blocks& all, int ranks, int root = 0) {
  request.deliver = [=](ByteSpan memory, const auto& /*received*/) {
    const Bytes size = all(0).size();
    for (int rank = 0; rank < ranks; ++rank) all(rank).unpack(block_of(memory, size, rank, root));
  };
}

/// Single messages, each with a place of its own in the request's memory.
class Exchange {
 public:
  void send(int to, const Buffer& buffer) {
    if (to != MPI_PROC_NULL) schedule_.send(Rank{to}, add(outgoing_, buffer));
  }
  void receive(int from, const Buffer& buffer) {
    if (from != MPI_PROC_NULL && buffer.size() != Bytes{})
      schedule_.receive(Rank{from}, add(incoming_, buffer));
  }

  CollectivePointer as_request(const Caller& caller, const Agreement& agreement) {
    CollectivePointer request = caller.attend(agreement);
    const ByteSpan memory = request->use_schedule(std::move(schedule_), end_);
    for (const auto& [buffer, offset] : outgoing_) buffer.pack(memory.data() + offset.value);
    request->deliver = [incoming = std::move(incoming_)](ByteSpan memory, const auto& received) {
      for (std::size_t at = 0; const auto& [buffer, offset] : incoming)
        buffer.unpack(slice(memory, {offset, received[at++]}));
    };
    return request;
  }

 private:
  using Placed = std::vector<std::pair<Buffer, Bytes>>;

  Extent add(Placed& list, const Buffer& buffer) {
    if (buffer.size() != Bytes{}) list.emplace_back(buffer, end_);
    return {std::exchange(end_, end_ + buffer.size()), buffer.size()};
  }

  Schedule schedule_;
  Placed outgoing_;
  Placed incoming_;
  Bytes end_;
};

void copy_own(const Buffer& from, const Buffer& to) {
  if (from.size() > to.size()) {
    refuse(MPI_ERR_TRUNCATE, "it sends itself {}, but expects {}",
           counted(from.size().value, "byte"), to.size().value);
  }
  const Scratch packed(from.size());
  from.pack(packed.bytes().data());
  to.unpack(packed.bytes());
}

}  // namespace

Blocks side_by_side(const Buffer& first) {
  return [first](int rank) { return first.shifted(rank * first.count * first.type->extent()); };
}

CollectivePointer Caller::attend(const Agreement& agreement, std::optional<Reducer> reducer) const {
  return std::make_shared<CollectiveRequest>(process, membership, agreement, std::move(reducer));
}

CollectivePointer barrier(const Caller& caller) {
  CollectivePointer request = caller.attend({});
  if (caller.ranks() > 1) request->use_algorithm("barrier");
  return request;
}

CollectivePointer bcast(const Caller& caller, const Buffer& buffer, int root) {
  CollectivePointer request = caller.attend({root, buffer.size()});
  request->use_broadcast(buffer);
  return request;
}

CollectivePointer gather(const Caller& caller, const Own& own, const Blocks& all, int root) {
  const bool is_root = caller.rank() == root;
  const Buffer sent = own ? *own : all(root);
  if (is_root) check_sizes(sent, all(root));
  CollectivePointer request = caller.attend({root, sent.size()});
  sent.pack(request->use_algorithm("gather").data());
  if (is_root) unpack_each(*request, all, caller.ranks(), root);
  return request;
}

CollectivePointer scatter(const Caller& caller, const Blocks& all, const Own& own, int root) {
  const bool is_root = caller.rank() == root;
  if (is_root && own) check_sizes(all(root), *own);
  const Bytes size = own ? own->size() : all(root).size();
  CollectivePointer request = caller.attend({root, size});
  const ByteSpan memory = request->use_algorithm("scatter");
  for (int rank = 0; is_root && rank < caller.ranks(); ++rank)
    all(rank).pack(block_of(memory, size, rank, root).data());
  if (own)
    request->deliver = [own](ByteSpan result, const auto& /*received*/) { own->unpack(result); };
  return request;
}

CollectivePointer allgather(const Caller& caller, const Own& own, const Blocks& all) {
  const Buffer sent = own ? *own : all(caller.rank());
  check_sizes(sent, all(0));
  CollectivePointer request = caller.attend({.size = sent.size()});
  sent.pack(block_of(request->use_algorithm("allgather"), sent.size(), caller.rank()).data());
  unpack_each(*request, all, caller.ranks());
  return request;
}

CollectivePointer alltoall(const Caller& caller, const Blocks& out, const Blocks& in) {
  check_sizes(out(0), in(0));
  const Bytes size = in(0).size();
  CollectivePointer request = caller.attend({.size = size});
  const ByteSpan memory = request->use_algorithm("alltoall");
  for (int rank = 0; rank < caller.ranks(); ++rank)
    out(rank).pack(block_of(memory, size, caller.ranks() + rank).data());
  unpack_each(*request, in, caller.ranks());
  return request;
}

CollectivePointer gatherv(const Caller& caller, const Own& own, const Blocks& all, int root) {
  Exchange exchange;
  if (caller.rank() != root) exchange.send(root, *own);
  for (int rank = 0; caller.rank() == root && rank < caller.ranks(); ++rank) {
    if (rank != root) exchange.receive(rank, all(rank));
    if (rank == root && own) copy_own(*own, all(root));
  }
  return exchange.as_request(caller, {root});
}

CollectivePointer scatterv(const Caller& caller, const Blocks& all, const Own& own, int root) {
  Exchange exchange;
  if (caller.rank() != root) exchange.receive(root, *own);
  for (int rank = 0; caller.rank() == root && rank < caller.ranks(); ++rank) {
    if (rank != root) exchange.send(rank, all(rank));
    if (rank == root && own) copy_own(all(root), *own);
  }
  return exchange.as_request(caller, {root});
}

// Bruck's algorithm. A rank keeps the blocks in order from its own, and doubles them in each round.
CollectivePointer allgatherv(const Caller& caller, const Own& own, const Blocks& all) {
  const int ranks = caller.ranks();
  const auto after = [ranks, rank = caller.rank()](int steps) { return (rank + steps) % ranks; };
  if (own) copy_own(*own, all(after(0)));
  std::vector<Bytes> starts{Bytes{}};
  for (int step = 0; step < ranks; ++step)
    starts.push_back(starts.back() + all(after(step)).size());

  Schedule schedule;
  for (int held = 1; held < ranks; held *= 2) {
    const int moved = std::min(held, ranks - held);
    schedule.send(Rank{after(ranks - held)}, {Bytes{}, starts[moved]});
    schedule.receive(Rank{after(held)}, {starts[held], starts[held + moved] - starts[held]});
  }
  CollectivePointer request = caller.attend({.size = starts.back()});
  all(after(0)).pack(request->use_schedule(std::move(schedule), starts.back()).data());
  request->deliver = [=](ByteSpan memory, const auto& /*received*/) {
    for (int step = 0; step < ranks; ++step) {
      const Buffer block = all(after(step));
      block.unpack(memory);
      memory = memory.subspan(block.size().value);
    }
  };
  return request;
}

CollectivePointer alltoallv(const Caller& caller, const Blocks& out, const Blocks& in) {
  const int ranks = caller.ranks();
  copy_own(out(caller.rank()), in(caller.rank()));
  Exchange exchange;
  for (int step = 1; step < ranks; ++step) {
    const int to = (caller.rank() + step) % ranks;
    const int from = (caller.rank() + ranks - step) % ranks;
    exchange.send(to, out(to));
    exchange.receive(from, in(from));
  }
  return exchange.as_request(caller, {});
}

// Along each dimension, everything shifts down and then up.
CollectivePointer with_neighbours(const Caller& caller, const Blocks& out, const Blocks& in) {
  const Cartesian& grid = caller.membership->grid();
  Exchange exchange;
  for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
    const int below = grid.neighbour_of(caller.rank(), dimension, -1);
    const int above = grid.neighbour_of(caller.rank(), dimension, 1);
    exchange.send(below, out(2 * dimension));
    exchange.receive(above, in(2 * dimension + 1));
    exchange.send(above, out(2 * dimension + 1));
    exchange.receive(below, in(2 * dimension));
  }
  return exchange.as_request(caller, {});
}

}  // namespace mpesim::mpi
