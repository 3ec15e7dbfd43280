#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "models/core/arbiter.h"
#include "models/engine/request_index.h"
#include "models/engine/wiring.h"

namespace mpesim {

/// Matches the requests that have arrived with the receives that are posted, as MPI does: a request
/// takes the oldest receive that fits it, and a sender's requests are served in the order sent.
class Mailbox {
 public:
  struct Request {
    Control message;
    Cycles since;
    bool is_held = false;  ///< Whether its sender has been told that no receive matches it.
  };

  struct Receive {
    Job job;
    Cycles armed;
    std::uint64_t age = 0;  ///< The lower, the older.
  };

  struct Match {
    NodeId sender;
    Request request;
    Receive receive;
  };

  static Envelope envelope_of(const Operation& receive) {
    return {receive.peer, receive.context, receive.tag};
  }

  void add_request(NodeId sender, const Request& request);

  /// Call `on_armed` in cycle `armed`.
  void add_receive(const Job& job, Cycles armed);
  void on_armed(const Envelope& wanted) {
    if (index_) index_->on_armed(wanted);
  }

  bool may_match() const { return !requests_.empty() && !receives_.empty(); }

  /// The first sender at or after `node` with a request that an armed receive matches.
  std::optional<Contender> first_matched(NodeId node, Cycles now) const;

  bool has_eager_match(NodeId sender, Cycles now) const;

  /// Takes out the oldest such request of that sender, and its receive.
  Match take(NodeId sender, Cycles now);

  /// The oldest receive that fits, armed or not. Null if there is none.
  const Receive* receive_for(NodeId sender, const Control& request) const;
  bool has_receive(const Envelope& wanted) const { return receives_.contains(wanted); }

  /// Of each sender's first request that `wanted` matches, the oldest that no posted receive could
  /// take. Null if there is none.
  const std::pair<const RequestKey, Request>* oldest_unclaimed(const Envelope& wanted) const;
  bool has_request_for(const Envelope& wanted) const;

  /// Takes out the oldest such receive whose buffer is at `address`.
  std::optional<Job> withdraw(const Envelope& wanted, Bytes address);

  /// Null if there is none.
  Request* newest_from(NodeId sender);

  /// The bytes of the requests that have a posted receive, but for those that are eager.
  Bytes expected() const;

  const std::map<RequestKey, Request>& requests() const { return requests_; }
  std::vector<Operation> posted() const;

  void clear();

 private:
  using Requests = std::map<RequestKey, Request>;
  using Receives = std::multimap<Envelope, Receive>;

  template <class Usable>
  Receives::const_iterator oldest_for(NodeId sender, const Control& message, Usable usable) const;
  Requests::const_iterator next_fitting(NodeId from, const Envelope& wanted) const;
  Bytes expected_of(const Requests& requests) const;
  bool is_matched(const Requests::value_type& request, Cycles now) const;
  Requests::const_iterator find_matched(NodeId node, Cycles now) const;

  Requests requests_;
  Receives receives_;
  std::unique_ptr<RequestIndex> index_;  // Once there have been too many requests to try each.
  std::uint64_t receives_posted_ = 0;
  bool wildcards_ = false;  // Whether any receive of this run had one.
};

}  // namespace mpesim
