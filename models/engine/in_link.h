#pragma once

#include <utility>

#include "models/engine/out_link.h"
#include "models/protocol/target.h"

namespace mpesim {

/// Takes one burst at a time into local memory, a word a cycle, and then closes its link.
class InLink {
 public:
  struct Burst {
    NodeId peer;
    Bytes size;
    unsigned char* data = nullptr;
    Bytes room;                 ///< Bytes beyond this are dropped.
    OutLink* onward = nullptr;  ///< Where a Fwd passes each packet on.
    std::uint32_t chain = 0;    ///< This and the next are what its complete will carry.
    std::uint64_t id = 0;
  };

  InLink(Wiring& wiring, Target& socket, Lane lane, const Callback<void(), 1>& on_closed)
      : wiring_(wiring), socket_(socket), lane_(lane), on_closed_(on_closed) {}

  void open(const Burst& burst);

  /// The sender has declined to send.
  void cancel();

  /// Takes a packet at its first word. One that no open link expects gets an address error.
  Reply accept(Payload& packet);

  bool is_open() const { return open_; }

  /// Whether the first word has come, and the link has not yet closed.
  bool flowing() const { return flowing_; }

  /// The bytes of the open burst that have yet to come.
  Bytes unmoved() const { return unseen_ + wiring_.unmoved(arriving_, since_); }

  void reset();

 private:
  void on_last_word(Payload& packet);

  Wiring& wiring_;
  Target& socket_;
  Lane lane_;
  Callback<void(), 1> on_closed_;

  Burst burst_;
  Bytes unseen_;
  Bytes arriving_;  // The packet under way, which began in cycle `since_`.
  Cycles since_;
  bool open_ = false;
  bool flowing_ = false;
};

}  // namespace mpesim
