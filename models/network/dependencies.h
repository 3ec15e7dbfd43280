#pragma once

#include <optional>
#include <vector>

#include "models/network/routes.h"

namespace mpesim {

/// The virtual channels of one class, on the link out of one port.
struct LinkChannel {
  int router = 0;
  Port port = east;
  int vc_class = 0;
};

/// The channel dependency graph of Dally and Seitz (1987), found by following every route. One
/// channel depends on another if a packet can hold the first while it waits for the second. A wait
/// for an adaptive channel does not count where the packet could take an escape instead (Duato,
/// 1993).
class ChannelDependencies {
 public:
  explicit ChannelDependencies(const Routes& routes);

  /// Channels that each depend on the next, the last on the first. It is empty if there are none,
  /// and then the routing cannot deadlock.
  std::vector<LinkChannel> cycle() const;

  /// A head that is offered no link, or a port that is none.
  const std::optional<Head>& stranded() const { return stranded_; }
  /// A head that can come back to where it is, and so may never arrive.
  const std::optional<Head>& circling() const { return circling_; }

 private:
  struct Junction;

  void follow_routes(const Head& start, int leg, std::vector<Junction>& junctions);
  NextChannels note_choices(const Head& head);
  int index_of(const LinkChannel& channel) const;
  int held_by(const Head& head) const;
  std::vector<int> awaited_from(int channel) const;
  LinkChannel channel_at(int index) const;
  std::vector<int> shortest_cycle_through(int channel) const;

  const Routes& routes_;
  const RouterGraph& graph_;
  int classes_;
  std::array<int, max_vc_classes> shared_{};  // For each class, the first with the same channels.
  std::vector<RouterPort> ports_;             // By their index in the graph.
  std::vector<PortSet> links_;                // By router.
  std::vector<NextChannels> awaited_;         // By channel, at the router that it leads to.
  std::vector<int> entered_;                  // By channel: the last leg to have reached it,
  std::vector<int> left_;                     // and to have followed every route on from it.
  std::optional<Head> stranded_;
  std::optional<Head> circling_;
};

}  // namespace mpesim
