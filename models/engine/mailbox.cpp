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

bool Mailbox::has_eager_match(NodeId sender, Cycles now) const {
  for (auto it = find_matched(sender, now); it != requests_.end() && it->first.first == sender;
       ++it) {
    if (it->second.message.is_eager && is_matched(*it, now)) return true;
  }
  return false;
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

Mailbox::Requests::const_iterator Mailbox::next_fitting(NodeId from, const Envelope& wanted) const {
  const bool is_from_any = wanted.sender == any_node;
  for (auto it = requests_.lower_bound({is_from_any ? from : std::max(from, wanted.sender), 0});
       it != requests_.end() && (is_from_any || it->first.first == wanted.sender); ++it) {
    const Control& message = it->second.message;
    if (message.context == wanted.context && (wanted.tag == any_tag || message.tag == wanted.tag))
      return it;
  }
  return requests_.end();
}

const Mailbox::Requests::value_type* Mailbox::oldest_unclaimed(const Envelope& wanted) const {
  const Requests::value_type* oldest = nullptr;
  for (auto it = next_fitting(NodeId{0}, wanted); it != requests_.end();
       it = next_fitting(NodeId{it->first.first.value + 1}, wanted)) {
    if (oldest != nullptr && oldest->second.since <= it->second.since) continue;
    if (receive_for(it->first.first, it->second.message) == nullptr) oldest = &*it;
  }
  return oldest;
}

bool Mailbox::has_request_for(const Envelope& wanted) const {
  return next_fitting(NodeId{0}, wanted) != requests_.end();
}

std::optional<Job> Mailbox::withdraw(const Envelope& wanted, Bytes address) {
  const auto [first, end] = receives_.equal_range(wanted);
  const auto found = std::find_if(
      first, end, [&](const auto& it) { return it.second.job.operation.buffer.offset == address; });
  return found != end ? std::optional(receives_.extract(found).mapped().job) : std::nullopt;
}

Mailbox::Request* Mailbox::newest_from(NodeId sender) {
  auto after = requests_.upper_bound({sender, UINT64_MAX});
  if (after == requests_.begin() || (--after)->first.first != sender) return nullptr;
  return &after->second;
}

// Of k receives, each can be spoken for only by one of the first k requests that fit it.
Bytes Mailbox::expected() const {
  if (!index_ || receives_.size() * receives_.size() >= requests_.size())
    return expected_of(requests_);
  Requests fitting;
  for (const auto& [wanted, receive] : receives_) {
    for (const RequestKey& key : index_->first_fitting(wanted, receives_.size()))
      fitting.insert(*requests_.find(key));
  }
  return expected_of(fitting);
}

Bytes Mailbox::expected_of(const Requests& requests) const {
  Bytes total;
  std::set<std::uint64_t> spoken_for;
  const auto unclaimed = [&](const Receive& receive) { return !spoken_for.contains(receive.age); };
  for (const auto& [key, request] : requests) {
    if (spoken_for.size() == receives_.size()) break;
    const auto receive = oldest_for(key.first, request.message, unclaimed);
    if (receive == receives_.end()) continue;
    spoken_for.insert(receive->second.age);
    if (!request.message.is_eager) total += request.message.size;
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
