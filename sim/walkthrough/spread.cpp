#include "sim/walkthrough/spread.h"

#include <algorithm>
#include <utility>

namespace mpesim::walkthrough {
namespace {

constexpr std::size_t most_bcasts = 64;
constexpr std::size_t most_links_of_a_node = 16;
/// A gauge shows no finer steps than these.
constexpr double least_growth = 1.0 / 16;

bool is_finished(const Spread& spread) {
  return std::ranges::all_of(spread.holders,
                             [](const auto& it) { return it.second.whole().has_value(); });
}

void receive(Spread::Holder& holder, Cycle begin, Cycle end, std::uint64_t size) {
  if (holder.received >= holder.due) return;  // A ring may bring again what a node has.
  holder.received += size;
  const double share =
      std::min(1.0, static_cast<double>(holder.received) / static_cast<double>(holder.due));
  if (holder.growth.empty() || share == 1 || share >= holder.growth.back().share + least_growth)
    holder.growth.push_back({begin, end, share});
}

}  // namespace

std::optional<Cycle> Spread::Holder::whole() const {
  if (growth.empty() || growth.back().share < 1) return std::nullopt;
  return growth.back().end;
}

int Spread::longest_way(const std::function<int(Node from, Node to)>& length) const {
  std::map<Node, int> ways{{root, 0}};
  int longest = 0;
  for (const auto& [node, holder] : holders) {
    std::vector<Node> unmeasured;
    for (Node it = node; !ways.contains(it); it = holders.at(it).source) unmeasured.push_back(it);
    for (; !unmeasured.empty(); unmeasured.pop_back()) {
      const Node to = unmeasured.back();
      const Node from = holders.at(to).source;
      longest = std::max(longest, ways[to] = ways.at(from) + length(from, to));
    }
  }
  return longest;
}

SpreadRecorder::SpreadRecorder(Spread whole_run, Cycle first)
    : whole_run_(std::move(whole_run)), first_(first) {}

void SpreadRecorder::on_event(const trace::Event& event) {
  using enum trace::EventKind;
  switch (event.kind) {
    case post:
      if (event.detail.starts_with("Bcast")) bcast_size_[event.node] = event.size;
      return;
    case data: is_earlier_data_ = event.detail == "earlier"; return;
    case latch: records_members_ = false; return;
    case rank: return add_member(event);
    case send_request:
      if (!bcasts_.empty())
        is_other_transfer_[{event.node, event.peer}] = event.size != bcast_size_[event.node];
      if (Spread::Link* link = link_between(event.node, event.peer))
        link->requested = link->requested.value_or(event.cycle);
      return;
    case got_ready:
      if (Spread::Link* link = link_between(event.node, event.peer))
        link->readied = link->readied.value_or(event.cycle);
      return;
    default: return;
  }
}

void SpreadRecorder::begin_bcast(const trace::Event& root) {
  if (root.cycle <= first_) std::erase_if(bcasts_, is_finished);
  records_members_ = whole_run_.is_broadcast() || bcasts_.size() < most_bcasts;
  if (whole_run_.is_broadcast() || !records_members_) return;
  bcasts_.push_back({.begin = root.cycle, .root = root.node, .size = bcast_size_[root.node]});
}

void SpreadRecorder::add_member(const trace::Event& rank) {
  const Node before = std::exchange(last_ranked_, rank.node);
  if (rank.number == 0) return begin_bcast(rank);
  if (!records_members_) return;
  Spread& spread = whole_run_.is_broadcast() ? whole_run_ : bcasts_.back();
  const Node source = rank.peer == trace::nobody ? before : rank.peer;
  spread.holders[rank.node] = {.due = spread.size, .source = source};
  spread.links[{source, rank.node}];
}

Spread& SpreadRecorder::spread_between(Node sender, Node receiver) {
  if (bcasts_.empty() || is_other_transfer_[{sender, receiver}]) return whole_run_;
  const auto is_due = [&](const Spread& it) {
    const auto holder = it.holders.find(receiver);
    return holder != it.holders.end() && holder->second.source == sender && !holder->second.whole();
  };
  const auto bcast = std::ranges::find_if(bcasts_, is_due);
  return bcast != bcasts_.end() ? *bcast : whole_run_;
}

Spread::Link* SpreadRecorder::link_between(Node sender, Node receiver) {
  Spread& spread = spread_between(sender, receiver);
  const bool has_room = spread.links.size() <= most_links_of_a_node * spread.holders.size();
  if (sender == receiver || (!has_room && !spread.links.contains({sender, receiver})))
    return nullptr;
  return &spread.links[{sender, receiver}];
}

void SpreadRecorder::on_message(const trace::Message& message) {
  if (message.kind != trace::MessageKind::data || !message.arrived || is_earlier_data_) return;
  if (Spread::Link* link = link_between(message.sender, message.receiver)) {
    link->begin = link->begin.value_or(message.sent);
    link->end = message.end;
  }
  auto& holders = spread_between(message.sender, message.receiver).holders;
  const auto found = holders.find(message.receiver);
  if (found == holders.end()) return;
  Spread::Holder& holder = found->second;
  if (holder.source == trace::nobody) holder.source = message.sender;
  receive(holder, *message.arrived, message.end, message.size);
}

std::vector<Spread> SpreadRecorder::take_spreads() {
  if (!bcasts_.empty())
    return {std::move_iterator(bcasts_.begin()), std::move_iterator(bcasts_.end())};
  if (whole_run_.holders.empty()) return {};
  return {std::move(whole_run_)};
}

}  // namespace mpesim::walkthrough
