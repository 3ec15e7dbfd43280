#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>

#include "models/core/deadlock.h"
#include "models/engine/eager_buffer.h"
#include "models/engine/hold_detector.h"
#include "models/engine/in_link.h"
#include "models/engine/inquiries.h"

namespace mpesim {

/// The receive port. It gives itself to one request at a time, which an armed receive matches or
/// which is eager, and serves that transfer.
class Receiver : Contenders {
 public:
  class Owner : public Inquiries::Owner {
   public:
    /// Offered the port when it is free. True if the owner keeps it from transfers for now.
    virtual bool claims_port() = 0;

    /// No transfer holds the port, after this cycle's arbitration.
    virtual void port_idle() = 0;

    /// A Fwd has taken a request. It calls `send_ready` when the next node is ready.
    virtual void pass_request_on(const Job& job, const Control& request) = 0;

    /// The message is in memory, and the operation now describes it.
    virtual void received(const Job& job) = 0;

   protected:
    ~Owner() = default;
  };

  Receiver(Wiring& wiring, Target& socket, Owner& owner);

  /// Takes a Recv or a Fwd, which is armed `issue` cycles from now.
  void post(const Job& job);
  void inquire(const Job& job) { inquiries_.post(job); }

  /// Takes a request, a decline or a renew.
  void on_control(NodeId sender, const Control& message);
  Reply on_packet(Payload& packet) { return link_.accept(packet); }
  void send_ready(OutLink* onward);

  /// Looks again, once all of this cycle's requests have arrived, at who should have the port.
  void arbitrate_soon();

  /// The owner gives the port back.
  void release_port();

  /// The unmoved bytes of the receives whose request has arrived, and of eager messages.
  Bytes remaining() const;

  const EagerBuffer& buffer() const { return buffer_; }

  void list_waits(std::vector<Wait>& waits) const;
  void reset();

 private:
  struct Transfer {
    NodeId sender;
    Mailbox::Request request;
    std::optional<Mailbox::Receive> receive;  // An eager message may have none yet.
    OutLink* onward = nullptr;
    bool had_port = false;

    RequestKey key() const { return {sender, request.message.id}; }
  };

  struct EagerMatches;

  std::unique_ptr<Arbiter> make_own_arbiter() const;
  std::optional<Contender> first_from(NodeId node) const override;
  void on_request(NodeId sender, const Control& request);
  void on_decline();
  void on_renew(NodeId sender);
  void arbitrate();
  void grant(NodeId sender);
  Transfer take_match(NodeId sender);
  void match_without_port();
  void on_closed();
  void deliver(const Transfer& transfer);

  Wiring& wiring_;
  Owner& owner_;
  InLink link_;
  Mailbox mailbox_;
  HoldDetector holds_;
  Inquiries inquiries_;
  EagerBuffer buffer_;
  std::unique_ptr<Arbiter> arbiter_;

  std::optional<Transfer> current_;
  std::optional<std::vector<unsigned char>> arriving_;  // Its bytes, if they go to the buffer.
  std::map<RequestKey, Transfer> waiting_;  // For the port alone: eager, matched early, or renewed.
  std::map<NodeId, Transfer> declined_;     // Nothing else of that sender has the port meanwhile.
  std::multiset<NodeId> unexpected_;        // The sender of each eager message in the mailbox.
  std::unique_ptr<Arbiter> buffer_arbiter_;  // Among those.
  Cycles free_since_;
  bool arbitration_due_ = false;
};

}  // namespace mpesim
