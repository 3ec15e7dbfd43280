#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "models/workload/schedule_runner.h"
#include "sim/mpi/library/meeting.h"
#include "sim/mpi/library/transfers.h"

namespace mpesim::mpi {

/// One rank's part in a collective call. It moves nothing until one of the `use_` functions has
/// told it how. Those of one communicator run one after another.
class CollectiveRequest final : public Request {
 public:
  CollectiveRequest(Process& process, MembershipPointer membership, const Agreement& agreement,
                    std::optional<Reducer> reducer = std::nullopt);

  void use_broadcast(const Buffer& buffer);

  /// These return the memory that it works in, for the input.
  ByteSpan use_algorithm(const std::string& collective);
  /// The schedule names ranks of the communicator.
  ByteSpan use_schedule(Schedule schedule, Bytes memory);

  /// Gives the program the result, from that memory.
  std::function<void(ByteSpan memory, const std::vector<Bytes>& received)> deliver;

  Meeting& meeting() const { return *meeting_; }

  void start() override;
  void completed(const Operation& operation) override;
  void advance() override;
  MPI_Status conclude() override;
  Awaited awaited() const override;

 private:
  void run_schedule();
  void end();

  Process& process_;
  MembershipPointer membership_;
  std::shared_ptr<Meeting> meeting_;
  std::optional<Reducer> reducer_;
  ElementType element_{};
  Problem problem_;

  EngineBytes broadcast_bytes_;
  Scratch scratch_;
  ByteSpan memory_;
  std::optional<Operation> opening_;  // Until it is posted.
  std::optional<Schedule> own_schedule_;
  std::vector<Bytes> expected_;  // The sizes of its own schedule's receives.
  std::vector<Bytes> received_;
  std::optional<ScheduleRunner> runner_;
  bool moves_ = false;
  bool has_begun_ = false;
};

}  // namespace mpesim::mpi
