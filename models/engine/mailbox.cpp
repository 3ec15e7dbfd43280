#include "models/engine/mailbox.h"

#include <algorithm>
#include <climits>
#include <set>

namespace mpesim {

template <class Usable>
Mailbox::Receives::const_iterator Mailbox::oldest_for(NodeId sender, const Control& message,
                                                      Usable usable) const {
  auto oldest = receives_.end();
  const auto consider = [&](NodeId from, int tag) {
    const Envelope envelope{from, message.context, tag};
    auto it = receives_.lower_bound(envelope);
    while (it != receives_.end() && it->first == envelope && !usable(it->second)) ++it;
    if (it == receives_.end() || it->first != envelope) return;
    if (oldest == receives_.end() || it->second.age < oldest->second.age) oldest = it;
  };
  // In GOAL a send, too, may have any tag.
  const auto consider_every_tag = [&](NodeId from) {
    for (auto it = receives_.lower_bound({from, message.context, INT_MIN});
         it != receives_.end() && it->first <= Envelope{from, message.context, INT_MAX};
         it = receives_.upper_bound(it->first)) {
      consider(from, std::get<int>(it->first));
    }
  };
  if (message.tag == any_tag) {
    consider_every_tag(sender);
    consider_every_tag(any_node);
    return oldest;
  }
  consider(sender, message.tag);
  if (wildcards_) {
    consider(sender, any_tag);
    consider(any_node, message.tag);
    consider(any_node, any_tag);
  }
  return oldest;
}

/// The requests that an armed receive matches.
class Mailbox::Matched final : public Contenders {
 public:
  Matched(const Mailbox& mailbox, Cycles now) : mailbox_(mailbox), now_(now) {}

  std::optional<Contender> first_from(NodeId node) const override {
    const Receives& receives = mailbox_.receives_;
    const bool takes_any_node = std::get<NodeId>(receives.begin()->first) == any_node;

    // Both maps are in order of sender, so each can skip ahead to the other's next one.
    auto request = mailbox_.requests_.lower_bound(node);
    while (request != mailbox_.requests_.end()) {
      const auto& [sender, details] = *request;
      if (receive_for(sender, details) != receives.end()) return Contender{sender, details.since};
      if (takes_any_node) {
        ++request;
        continue;
      }
      const auto receive = receives.lower_bound({NodeId{sender.value + 1}, 0, INT_MIN});
      if (receive == receives.end()) break;
      request = mailbox_.requests_.lower_bound(std::get<NodeId>(receive->first));
    }
    return std::nullopt;
  }

  /// Receives are armed in the order posted, so if the oldest is not armed, none is.
  Receives::const_iterator receive_for(NodeId sender, const Request& request) const {
    const auto none = mailbox_.receives_.end();
    const auto oldest = mailbox_.oldest_for(sender, request.message, [](auto&) { return true; });
    return oldest != none && oldest->second.armed <= now_ ? oldest : none;
  }

 private:
  const Mailbox& mailbox_;
  Cycles now_;
};

void Mailbox::add_receive(const Job& job, Cycles armed) {
  const Operation& wanted = job.operation;
  wildcards_ = wildcards_ || wanted.peer == any_node || wanted.tag == any_tag;
  receives_.emplace(Envelope{wanted.peer, wanted.context, wanted.tag},
                    Receive{job, armed, receives_posted_++});
}

std::optional<Mailbox::Match> Mailbox::take(Arbiter& arbiter, Cycles now) {
  if (!may_match()) return std::nullopt;
  const Matched matched(*this, now);
  const std::optional<Contender> winner = arbiter.choose(matched);
  if (!winner) return std::nullopt;

  const Request request = requests_.extract(winner->node).mapped();
  return Match{winner->node, request,
               receives_.extract(matched.receive_for(winner->node, request)).mapped()};
}

Bytes Mailbox::expected() const {
  Bytes total;
  std::set<std::uint64_t> spoken_for;
  const auto unclaimed = [&](const Receive& receive) { return !spoken_for.contains(receive.age); };
  for (const auto& [sender, request] : requests_) {
    const auto receive = oldest_for(sender, request.message, unclaimed);
    if (receive == receives_.end()) continue;
    spoken_for.insert(receive->second.age);
    total += request.message.size;
  }
  return total;
}

std::vector<Operation> Mailbox::posted() const {
  std::vector<Operation> operations;
  for (const auto& [envelope, receive] : receives_) operations.push_back(receive.job.operation);
  return operations;
}

void Mailbox::clear() {
  requests_.clear();
  receives_.clear();
  receives_posted_ = 0;
  wildcards_ = false;
}

}  // namespace mpesim
