#include "sim/config/machine/anynet.h"

#include <fmt/core.h>

#include <charconv>
#include <map>
#include <sstream>

#include "sim/common/text.h"

namespace mpesim {
namespace {

class AnynetReader {
 public:
  explicit AnynetReader(const SharedSource& source) : place_{source} {}

  CustomGraph read() {
    std::string_view text = place_.source->text;
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      text.remove_prefix(line.size());
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
      ++place_.line;
      read_line(line.substr(0, std::min(line.find('#'), line.find("//"))));
    }
    place_.line = 0;
    if (nodes_.empty()) refuse("it has no node; a line reads like `router 0 node 0 router 1`");
    for (const auto& [number, node] : nodes_) {
      if (std::cmp_not_equal(number, graph_.nodes.size()))
        refuse(fmt::format("it has no node {}; number the nodes from 0, without a gap",
                           graph_.nodes.size()));
      graph_.nodes.push_back(node);
    }
    return graph_;
  }

 private:
  struct Element {
    bool is_router;
    int number;
  };

  [[noreturn]] void refuse(std::string_view why) const { place_.refuse("", why); }

  [[noreturn]] void expected(std::string_view what) const {
    const std::string found =
        word_.empty() ? "the end of the line" : quote(word_) + lookalike_hint(word_);
    refuse(fmt::format("expected {}, but found {}", what, found));
  }

  void advance() {
    word_.clear();
    words_ >> word_;
  }

  int take_number(std::string_view what, int least, int most) {
    int number = 0;
    const char* const end = word_.data() + word_.size();
    const auto [stop, error] = std::from_chars(word_.data(), end, number);
    if (error != std::errc() || stop != end || number < least || number > most)
      expected(fmt::format("{} from {} to {}", what, least, with_commas(most)));
    advance();
    return number;
  }

  bool at_element() const { return folded(word_) == "router" || folded(word_) == "node"; }

  Element take_element() {
    if (!at_element()) expected("`router` or `node`");
    const bool is_router = folded(word_) == "router";
    advance();
    return {is_router,
            take_number("its number,", 0, (is_router ? max_listed_routers : max_nodes) - 1)};
  }

  void read_line(std::string_view line) {
    words_ = std::istringstream(std::string(line));
    advance();
    if (word_.empty()) return;
    const Element first = take_element();
    while (!word_.empty()) {
      const Element other = take_element();
      std::optional<int> cycles;
      if (!word_.empty() && !at_element())
        cycles = take_number("`router`, `node` or a latency", 1, max_link_cycles);
      if (!first.is_router && !other.is_router)
        refuse("a node is joined to a router, not to a node");
      if (first.is_router && other.is_router) {
        link(first.number, other.number, cycles);
      } else {
        attach((first.is_router ? other : first).number, (first.is_router ? first : other).number,
               cycles);
      }
    }
  }

  void link(int from, int to, std::optional<int> cycles) {
    if (from == to) refuse(fmt::format("a link joins two routers, not router {} to itself", from));
    const auto [entry, is_new] = links_.try_emplace(std::minmax(from, to), graph_.links.size());
    if (is_new) graph_.links.push_back({from, to});
    CustomGraph::Link& link = graph_.links[entry->second];
    if (cycles) (link.from == from ? link.cycles : link.cycles_back) = cycles;
  }

  void attach(int number, int router, std::optional<int> cycles) {
    CustomGraph::Node& node = nodes_.try_emplace(number, CustomGraph::Node{router}).first->second;
    if (node.router != router)
      refuse(fmt::format("node {} is on router {} already; a node has one router", number,
                         node.router));
    node.cycles = cycles.value_or(node.cycles);
  }

  Place place_;
  std::istringstream words_;
  std::string word_;  // The next one. It is empty at the end of a line.
  CustomGraph graph_;
  std::map<std::pair<int, int>, std::size_t> links_;  // Their places in the graph.
  std::map<int, CustomGraph::Node> nodes_;
};

}  // namespace

CustomGraph read_anynet(const SharedSource& source) { return AnynetReader(source).read(); }

}  // namespace mpesim
