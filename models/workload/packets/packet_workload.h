#pragma once

#include <deque>
#include <map>

#include "models/core/machine.h"
#include "models/core/random.h"
#include "models/workload/packets/payloads.h"
#include "models/workload/packets/timeline.h"
#include "models/workload/team/team_workload.h"

namespace mpesim {

/// Runs a packet job. Its queues are in shared memory, as in the paper, so the engines are idle.
class PacketWorkload final : public TeamWorkload {
 public:
  /// The job's first CPUs must fit on its cores.
  PacketWorkload(PacketJob job, const Machine& machine, std::uint64_t seed);

  Bytes memory_of(NodeId /*node*/) const override { return Bytes{}; }
  std::optional<std::string> fault() const override { return fault_; }

  PacketReport report() const;

 private:
  struct Packet {
    std::uint64_t number = 0;
    int set = 0;
    Cycles arrived;
    Buffer bytes;
  };

  /// A queue, and the CPUs that serve it.
  struct Set {
    std::deque<Packet> queue;
    std::map<NodeId, int> working;
    std::uint64_t taken = 0;
    std::uint64_t taken_at_change = 0;
    Cycles stalled_until;
    std::deque<CpuChange> by_hand;
  };

  void begin() override;
  void ended(const ThreadWork& work) override;
  void act() override;
  bool finished() const override { return latencies_.size() + report_.dropped == job_.count; }

  void admit_arrivals();
  int draw_set();
  void enqueue(int set, Packet packet);
  void serve(int set);
  std::optional<NodeId> idle_cpu(int set);
  double cycles_for(int set) const;
  void transmit(const Packet& packet);

  void review_cpus(int set);
  void change(const CpuChange& change);
  bool is_background(int set) const { return job_.starts_full && set > 0 && set < cipher_sets; }
  bool is_filling() const { return job_.starts_full && received_ < job_.count; }

  PacketJob job_;
  double bus_hz_;
  Random random_;
  std::optional<Payloads> payloads_;
  CpuMap cpus_;
  std::array<Set, transmitter_set + 1> sets_;
  std::map<int, Packet> in_hand_;  // By the owner of the work.

  std::uint64_t arrived_ = 0;
  std::uint64_t received_ = 0;
  double next_arrival_ = 0;
  Cycles map_locked_until_;
  bool over_ = false;

  std::vector<Cycles> latencies_;
  Timeline timeline_;
  PacketReport report_;
  std::optional<std::string> fault_;
};

}  // namespace mpesim
