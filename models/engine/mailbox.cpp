#include "models/engine/mailbox.h"

#include <algorithm>
#include <climits>
#include <set>

namespace mpesim {
namespace {

constexpr std::size_t most_requests_tried = 8;

constexpr auto any_receive = [](const Mailbox::Receive& /*receive*/) { return true; };

}  // namespace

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
      consider(from, it->first.tag);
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

const Mailbox::Receive* Mailbox::receive_for(NodeId sender, const Control& request) const {
  const auto oldest = oldest_for(sender, request, any_receive);
  return oldest != receives_.end() ? &oldest->second : nullptr;
}

/// Receives are armed in the order posted, so if the oldest is not armed, none is.
bool Mailbox::is_matched(const Requests::value_type& request, Cycles now) const {
  const Receive* const oldest = receive_for(request.first.first, request.second.message);
  return oldest != nullptr && oldest->armed <= now;
}

Mailbox::Requests::const_iterator Mailbox::find_matched(NodeId node, Cycles now) const {
  if (!may_match()) return requests_.end();
  if (!index_) {
    return std::find_if(requests_.lower_bound({node, 0}), requests_.end(),
                        [&](const auto& request) { return is_matched(request, now); });
  }
  const std::optional<RequestKey> first = index_->first_from(
      node, [&](RequestKey key) { return is_matched(*requests_.find(key), now); });
  return first ? requests_.find(*first) : requests_.end();
}

std::optional<Contender> Mailbox::first_matched(NodeId node, Cycles now) const {
  const auto found = find_matched(node, now);
  if (found == requests_.end()) return std::nullopt;
  return Contender{found->first.first, found->second.since};
}

Mailbox::Match Mailbox::take(NodeId sender, Cycles now) {
  const auto entry =
      requests_.extract(requests_.size() == 1 ? requests_.begin() : find_matched(sender, now));
  const Request& request = entry.mapped();
  if (index_) index_->remove(entry.key(), request.message);
  return {sender, request,
          receives_.extract(oldest_for(sender, request.message, any_receive)).mapped()};
}

void Mailbox::add_request(NodeId sender, const Request& request) {
  const RequestKey key{sender, request.message.id};
  requests_.emplace(key, request);
  if (index_) {
    index_->add(key, request.message);
  } else if (requests_.size() > most_requests_tried) {
    index_ = std::make_unique<RequestIndex>();
    for (const auto& [each, it] : requests_) index_->add(each, it.message);
  }
}

void Mailbox::add_receive(const Job& job, Cycles armed) {
  const Operation& wanted = job.operation;
  wildcards_ = wildcards_ || wanted.peer == any_node || wanted.tag == any_tag;
  receives_.emplace(envelope_of(wanted), Receive{job, armed, receives_posted_++});
}

Mailbox::Request* Mailbox::newest_from(NodeId sender) {
  auto after = requests_.upper_bound({sender, UINT64_MAX});
  if (after == requests_.begin() || (--after)->first.first != sender) return nullptr;
  return &after->second;
}

Bytes Mailbox::expected(const EngineSettings& settings) const {
  Bytes total;
  std::set<std::uint64_t> spoken_for;
  const auto unclaimed = [&](const Receive& receive) { return !spoken_for.contains(receive.age); };
  for (const auto& [key, request] : requests_) {
    if (spoken_for.size() == receives_.size()) break;
    const auto receive = oldest_for(key.first, request.message, unclaimed);
    if (receive == receives_.end()) continue;
    spoken_for.insert(receive->second.age);
    if (!settings.is_eager(request.message.size)) total += request.message.size;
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
  index_.reset();
  receives_posted_ = 0;
  wildcards_ = false;
}

}  // namespace mpesim
