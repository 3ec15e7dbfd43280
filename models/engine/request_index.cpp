#include "models/engine/request_index.h"

namespace mpesim {

void RequestIndex::add(RequestKey key, const Control& request) {
  for (const std::int64_t tag : {std::int64_t{request.tag}, every_tag})
    lists_.emplace(List{request.context, tag}, key);
  candidates_.insert(key);
}

void RequestIndex::remove(RequestKey key, const Control& request) {
  candidates_.erase(key);
  for (const std::int64_t tag : {std::int64_t{request.tag}, every_tag}) {
    lists_.erase({{request.context, tag}, key});
    add_candidate({request.context, tag}, key.first);
  }
}

// In GOAL a send, too, may have any tag.
std::array<RequestIndex::List, 2> RequestIndex::lists_for(const Envelope& wanted) {
  return {List{wanted.context, wanted.tag == any_tag ? every_tag : wanted.tag},
          List{wanted.context, any_tag}};
}

std::vector<RequestKey> RequestIndex::first_fitting(const Envelope& wanted,
                                                    std::size_t count) const {
  std::vector<RequestKey> keys;
  for (const List& list : lists_for(wanted)) {
    auto it = lists_.lower_bound({list, {wanted.sender, 0}});
    for (std::size_t left = count; left > 0 && it != lists_.end() && it->first == list;
         --left, ++it)
      keys.push_back(it->second);
  }
  return keys;
}

void RequestIndex::on_armed(const Envelope& wanted) {
  for (const List& list : lists_for(wanted)) {
    if (wanted.sender == any_node) {
      searched_[list] = NodeId{0};
    } else {
      add_candidate(list, wanted.sender);
    }
  }
}

std::optional<RequestKey> RequestIndex::first_from(NodeId node, const IsMatched& is_matched) {
  std::optional<RequestKey> first;
  const auto consider = [&](RequestKey key) { first = std::min(first.value_or(key), key); };

  for (auto it = searched_.begin(); it != searched_.end();) {
    auto& [list, unlisted] = *it;
    // If one of the list is not matched, the receive that asked for all of them has gone.
    const std::optional<RequestKey> next = first_in(list, unlisted);
    if (!next || !is_matched(*next)) {
      it = searched_.erase(it);
      continue;
    }
    candidates_.insert(*next);
    unlisted = NodeId{next->first.value + 1};
    if (const auto found = first_in(list, node); found && is_matched(*found)) consider(*found);
    ++it;
  }

  auto candidate = candidates_.lower_bound({node, 0});
  while (candidate != candidates_.end() && !is_matched(*candidate))
    candidate = candidates_.erase(candidate);
  if (candidate != candidates_.end()) consider(*candidate);
  return first;
}

std::optional<RequestKey> RequestIndex::first_in(List list, NodeId from) const {
  const auto found = lists_.lower_bound({list, {from, 0}});
  if (found == lists_.end() || found->first != list) return std::nullopt;
  return found->second;
}

void RequestIndex::add_candidate(List list, NodeId sender) {
  if (const auto first = first_in(list, sender); first && first->first == sender)
    candidates_.insert(*first);
}

}  // namespace mpesim
