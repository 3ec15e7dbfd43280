#pragma once

#include <map>
#include <optional>
#include <vector>

#include "models/engine/chains.h"
#include "models/engine/receiver.h"

namespace mpesim {

/// Carries out the Sends and Fwds that have reached the head of the issue queue: the one that is
/// there, and those that have stepped aside.
class Sender {
 public:
  class Owner {
   public:
    virtual void finished(const Job& job) = 0;

   protected:
    ~Owner() = default;
  };

  Sender(Wiring& wiring, TransmitPort& port, Receiver& receiver, const Chains& chains, Owner& owner)
      : wiring_(wiring), port_(port), receiver_(receiver), chains_(chains), owner_(owner) {}

  void begin(const Job& job);

  /// Takes a ready, a complete or a held.
  void on_control(const Control& message);

  /// A Fwd has taken this request.
  void pass_request_on(std::uint64_t id, const Control& request);

  /// A Fwd has received its message, which its operation now describes.
  void on_received(const Job& job);

  /// Whether no receive matches that send, as far as this engine knows.
  bool is_held(std::uint64_t id) const;

  /// The unmoved bytes of those that are not held.
  Bytes remaining() const;

  void list_waits(std::vector<Wait>& waits) const;
  void reset();

 private:
  enum class State : std::uint8_t { issuing, requested, held, matched };

  struct Send {
    Send(const Job& job, Wiring& wiring, TransmitPort& port) : job(job), link(wiring, port) {}

    Job job;
    OutLink link;
    Bytes size = job.operation.buffer.size;  // For a Fwd, its room until a request has come.
    Cycles requested;
    State state = State::issuing;
    bool is_receiving = job.operation.code == Opcode::fwd;
    bool is_sending = true;
  };

  void request(Send& send, Control message);
  void on_ready(Send& send);
  void set_state(Send& send, State state);
  void finish_if_closed(Send& send);

  Wiring& wiring_;
  TransmitPort& port_;
  Receiver& receiver_;
  const Chains& chains_;
  Owner& owner_;
  std::map<std::uint64_t, Send> sends_;
  Bytes unheld_;
};

}  // namespace mpesim
