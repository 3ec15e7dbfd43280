#include "models/probe/message_checker.h"

#include <fmt/core.h>

#include <utility>

namespace mpesim {

using Kind = Control::Kind;

MessageChecker::Key MessageChecker::key_of(const Address& address, Kind kind) {
  return kind == Kind::request ? Key{address.from, address.to, address.lane}
                               : Key{address.to, address.from, address.lane};
}

void MessageChecker::control_sent(NodeId node, const Address& address, const Control& message) {
  const Key key = key_of(address, message.kind);
  Progress& link = links_[key];
  expect(address.from == node, key, "a message names another node as its source");
  switch (message.kind) {
    case Kind::request:
      expect(link.state == State::closed, key, "a request came before the last transfer closed");
      link = {State::requesting, message.size, {}, {}};
      break;
    case Kind::ready:
      expect(std::exchange(link.state, State::readying) == State::requested, key,
             "a ready came without a request");
      break;
    case Kind::complete:
      expect(
          std::exchange(link.state, State::completing) == State::ready && link.taken == link.size,
          key, "a complete came before the last word");
      break;
    default: break;
  }
}

void MessageChecker::control_arrived(NodeId node, const Address& address, const Control& message) {
  const Key key = key_of(address, message.kind);
  const auto [on_its_way, arrived] =
      message.kind == Kind::request ? std::pair(State::requesting, State::requested)
      : message.kind == Kind::ready ? std::pair(State::readying, State::ready)
                                    : std::pair(State::completing, State::closed);
  expect(address.to == node, key, "a message reached the wrong node");
  expect(std::exchange(links_[key].state, arrived) == on_its_way, key,
         "a message arrived that was not sent");
}

void MessageChecker::packet_sent(NodeId node, const Address& address, Bytes size) {
  const Key key = key_of(address, Kind::request);
  Progress& link = links_[key];
  link.sent += size;
  expect(address.from == node, key, "a packet names another node as its source");
  expect(link.state == State::ready, key, "data was sent before its receiver was ready");
  expect(link.sent <= link.size, key, "more was sent than the request announced");
}

void MessageChecker::packet_arrived(NodeId node, const Address& address) {
  expect(address.to == node, key_of(address, Kind::request), "a packet reached the wrong node");
}

void MessageChecker::packet_taken(const Address& address, Bytes size, Cycles took, Cycles words) {
  const Key key = key_of(address, Kind::request);
  Progress& link = links_[key];
  link.taken += size;
  expect(link.taken <= link.sent, key, "data arrived that was not sent");
  expect(took >= words, key, "data was taken faster than a word a cycle");
}

void MessageChecker::expect_idle() const {
  for (const auto& [key, link] : links_) expect(link.state == State::closed, key, "never closed");
}

void MessageChecker::expect(bool holds, const Key& link, const char* breach) const {
  if (holds) return;
  report_(fmt::format("link from node {} to node {}: {}", std::get<0>(link).value,
                      std::get<1>(link).value, breach));
}

}  // namespace mpesim
