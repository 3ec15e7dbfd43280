#pragma once

#include <map>
#include <optional>
#include <vector>

#include "models/engine/wiring.h"

namespace mpesim {

/// The transmit port. It gives itself to one burst at a time, the oldest first. A ready that finds
/// it taken is declined, so that the receiver does not keep its own port while it waits.
class TransmitPort {
 public:
  class User {
   public:
    virtual void on_port() = 0;
    virtual void on_last_word(Bytes packet) = 0;

   protected:
    ~User() = default;
  };

  struct Claim {
    std::uint64_t id = 0;  ///< Of the job.
    User* user = nullptr;
    std::optional<NodeId> ready_from;  ///< A receiver that keeps its port until it has an answer.
  };

  TransmitPort(Wiring& wiring, Initiator& socket);

  /// A burst joins in an earlier cycle than that of its claim, and leaves when its link has closed.
  void join() { ++users_; }
  void claim(const Claim& claim);
  void leave();

  /// That job's receiver cannot take its request now.
  void on_held(std::uint64_t id);

  void send(Payload& packet) { socket_.send(packet); }

  /// The job that has the port.
  std::optional<std::uint64_t> holder() const {
    return holder_.user != nullptr ? std::optional(holder_.id) : std::nullopt;
  }

  void reset();

 private:
  struct Waiting {
    Claim claim;
    bool is_declined = false;
  };

  void arbitrate_soon();
  void arbitrate();
  void grant(const Claim& claim);

  Wiring& wiring_;
  Initiator& socket_;
  Claim holder_;
  std::map<std::uint64_t, Waiting> waiting_;
  std::vector<std::uint64_t> unanswered_;  // The readies among them.
  std::optional<std::uint64_t> renewed_;   // The port is kept for it until its receiver answers.
  Cycles free_since_;
  int users_ = 0;
  bool arbitration_due_ = false;
};

}  // namespace mpesim
