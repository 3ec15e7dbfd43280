#include "models/engine/mailbox.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <list>

#include "tests/support/arbitrary.h"

namespace mpesim {
namespace {

/// MPI's rule, with no index: two lists, each in the order of arrival.
struct PlainMailbox {
  struct Sent {
    NodeId sender;
    Control message;
  };

  static bool fits(const Operation& receive, const Sent& sent) {
    const int tag = sent.message.tag;
    return receive.context == sent.message.context &&
           (receive.peer == any_node || receive.peer == sent.sender) &&
           (receive.tag == any_tag || tag == any_tag || receive.tag == tag);
  }

  /// The request's number and the receive's id.
  std::optional<std::pair<std::uint64_t, OperationId>> take(NodeId from) {
    for (NodeId sender = from; sender.value < senders; ++sender.value) {
      for (auto sent = requests.begin(); sent != requests.end(); ++sent) {
        const auto receive =
            std::ranges::find_if(receives, [&](const Operation& it) { return fits(it, *sent); });
        if (sent->sender != sender || receive == receives.end()) continue;
        const std::pair match{sent->message.id, receive->id};
        requests.erase(sent);
        receives.erase(receive);
        return match;
      }
    }
    return std::nullopt;
  }

  int senders = 0;
  std::list<Sent> requests;
  std::list<Operation> receives;
};

TEST(Mailbox, MatchesAsTwoPlainListsDoHoweverManyWait) {
  using arbitrary::between;
  for_all(100, [] {
    Mailbox mailbox;
    PlainMailbox plain{.senders = between(1, 12)};
    const int tags = between(1, 8);
    const auto tag = [&](int odds) { return between(0, odds) == 0 ? any_tag : between(0, tags); };
    const int backlog = between(0, 60);
    for (std::uint64_t step = 0; step < 250; ++step) {
      const NodeId node{between(0, plain.senders - 1)};
      const auto context = static_cast<std::uint32_t>(between(0, 5) / 5);
      const int kind = std::cmp_less(step, backlog) ? 0 : between(0, 2);
      if (kind == 0) {
        plain.requests.push_back({node, {.tag = tag(30), .context = context, .id = step}});
        mailbox.add_request(node, {plain.requests.back().message});
      } else if (kind == 1) {
        const NodeId peer = between(0, 1) == 0 ? any_node : node;
        plain.receives.push_back({.id = step, .peer = peer, .tag = tag(6), .context = context});
        mailbox.add_receive({plain.receives.back()}, Cycles{});
        mailbox.on_armed(Mailbox::envelope_of(plain.receives.back()));
      } else if (const auto first = mailbox.first_matched(node, Cycles{})) {
        const Mailbox::Match match = mailbox.take(first->node, Cycles{});
        RC_ASSERT(plain.take(node) ==
                  std::pair(match.request.message.id, match.receive.job.operation.id));
      } else {
        RC_ASSERT(!plain.take(node));
      }
    }
  });
}

}  // namespace
}  // namespace mpesim
