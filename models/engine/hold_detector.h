#pragma once

#include <map>
#include <set>
#include <vector>

#include "models/engine/mailbox.h"

namespace mpesim {

/// Tells a sender when no posted receive matches its request: at the end of the cycle in which that
/// arrives, or in which another request takes the last receive that did. A sender waits to hear, so
/// only its newest request can be in doubt.
class HoldDetector {
 public:
  HoldDetector(Wiring& wiring, Mailbox& mailbox) : wiring_(wiring), mailbox_(mailbox) {}

  void on_request(NodeId sender, const Control& request);
  void on_taken(const Mailbox::Match& match);

  void reset();

 private:
  /// Whether a receive matches. If that is one from any node, notes that the sender relies on it.
  bool is_expected(NodeId sender, const Control& request);
  void check_soon();
  void check();

  Wiring& wiring_;
  Mailbox& mailbox_;
  std::vector<NodeId> in_doubt_;
  std::map<Envelope, std::set<NodeId>> relying_;
  std::vector<Envelope> taken_;  // Of those, in this cycle.
  bool check_due_ = false;
};

}  // namespace mpesim
