#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "models/protocol/message.h"

namespace mpesim {

/// Names a request at its receiver: the sender, and the sender's number for it.
using RequestKey = std::pair<NodeId, std::uint64_t>;

/// What a receive asks for. Its sender and its tag may be wildcards.
struct Envelope {
  NodeId sender;
  std::uint32_t context = 0;
  int tag = 0;

  // NOLINTNEXTLINE(readability-implicit-bool-conversion): the compiler writes that comparison.
  auto operator<=>(const Envelope&) const = default;
};

/// Finds, among any number of requests, the next that an armed receive matches, without visiting
/// the others.
///
/// It keeps *candidates*: of each sender, the first request that each armed receive matches. One
/// that no longer matches is dropped when it is met. A receive from any node has a candidate for
/// every sender, and may be gone after the next search. So its requests are searched where they
/// lie, and each search makes just one more of them a candidate. That costs little both for a few
/// such receives with many senders, and for many with a few.
class RequestIndex {
 public:
  using IsMatched = std::function<bool(RequestKey)>;

  void add(RequestKey key, const Control& request);
  void remove(RequestKey key, const Control& request);
  void on_armed(const Envelope& wanted);

  /// The lowest matched request whose sender is `node` or later.
  std::optional<RequestKey> first_from(NodeId node, const IsMatched& is_matched);

  /// At least the lowest `count` requests that such a receive would match, if there are so many.
  std::vector<RequestKey> first_fitting(const Envelope& wanted, std::size_t count) const;

 private:
  /// A context and a tag. Each request is in the list of its tag, and in that of `every_tag`.
  using List = std::pair<std::uint32_t, std::int64_t>;
  static constexpr std::int64_t every_tag = INT64_MAX;

  static std::array<List, 2> lists_for(const Envelope& wanted);
  std::optional<RequestKey> first_in(List list, NodeId from) const;
  void add_candidate(List list, NodeId sender);

  std::set<std::pair<List, RequestKey>> lists_;
  std::set<RequestKey> candidates_;
  std::map<List, NodeId> searched_;  // With the first sender that has no candidate for it yet.
};

}  // namespace mpesim
