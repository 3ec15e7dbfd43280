// yaml-cpp's own tree accepts duplicate keys, leaves `<<` unmerged and follows recursive aliases,
// so this builds one from the parser's events.

#include "sim/config/yaml/yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <optional>
#include <set>
#include <sstream>

#include "sim/common/text.h"
#include "sim/config/yaml/typing_slips.h"

namespace mpesim {
namespace {

/// What a value amounts to once its aliases are expanded.
struct Weight {
  std::uint64_t values = 0;
  std::uint64_t bytes = 0;
  std::size_t depth = 0;
};

/// Turns the keys and values that alternate in `map.items` into its entries.
void pair_up(Value& map) {
  std::vector<Value> items = std::exchange(map.items, {});
  std::vector<Value> merged;
  std::map<std::string, int> lines;
  for (std::size_t at = 0; at + 1 < items.size(); at += 2) {
    Value& key = items[at];
    Value& value = items[at + 1];
    if (!key.is_scalar())
      key.place.refuse("", "a key must be a name; check the brackets and colons");
    if (value.is_null()) value.place = key.place;
    if (const auto [first, is_new] = lines.emplace(key.text, key.place.line); !is_new) {
      key.place.refuse(key.text,
                       fmt::format("given twice (first on line {}); keep one", first->second));
    }
    if (key.text != "<<") {
      map.entries.push_back({std::move(key), std::move(value)});
    } else {
      merged = value.is_list() ? std::move(value.items) : std::vector{value};
    }
  }
  for (Value& other : merged) {
    if (!other.is_map()) other.place.refuse("<<", "only a map can be merged, as in `<<: *anchor`");
    for (Value::Entry& entry : other.entries) {
      if (lines.emplace(entry.key.text, 0).second) map.entries.push_back(std::move(entry));
    }
  }
}

class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(SharedSource source, const YamlLimits& limits)
      : source_(std::move(source)), limits_(limits) {}

  Value take() { return std::move(root_); }

 private:
  struct Open {
    Value value;
    YAML::anchor_t anchor;
    Weight weight;
    std::vector<Footprint> footprints;  // Of its items.
  };

  Place place_of(const YAML::Mark& mark) const { return {source_, mark.line + 1}; }

  void OnDocumentStart(const YAML::Mark& mark) override { document_ = place_of(mark); }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    count(place_of(mark), {1});
    add({.place = place_of(mark)}, anchor, {1});
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    const Place place = place_of(mark);
    check_tag(place, tag);
    refuse_other_encoding(place, text);
    count(place, {1, text.size()});
    const int quotes = tag == "!" ? 2 : 0;
    const bool has_prefix = anchor != YAML::NullAnchor || tag.size() > 1;
    add({Value::Kind::scalar, place, text}, anchor, {1, text.size()},
        {mark.column, has_prefix ? 0 : static_cast<int>(text.size()) + quotes});
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end()) place_of(mark).refuse("", "an alias is inside its own anchor");
    const auto& [value, weight] = target->second;
    count(place_of(mark), weight);
    add(value, YAML::NullAnchor, weight);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open({Value::Kind::list, place_of(mark)}, tag, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open({Value::Kind::map, place_of(mark)}, tag, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  static void check_tag(const Place& place, const std::string& tag) {
    static const std::set<std::string> plain{"str", "int", "float", "bool", "map", "seq"};
    constexpr std::string_view core = "tag:yaml.org,2002:";
    if (tag.size() <= 1 || (tag.starts_with(core) && plain.contains(tag.substr(core.size()))))
      return;
    place.refuse("", fmt::format("the tag {} means nothing here; remove it", quote(tag)));
  }

  void count(const Place& place, const Weight& weight) {
    if (open_.size() + weight.depth > limits_.depth) {
      place.refuse("", fmt::format("nested beyond the limit of {} levels", limits_.depth));
    }
    if ((total_.values += weight.values) > limits_.values) {
      place.refuse("", fmt::format("over the limit of {} values, with aliases expanded",
                                   with_commas(limits_.values)));
    }
    if ((total_.bytes += weight.bytes) > limits_.text_mib << 20) {
      place.refuse(
          "", fmt::format("over the limit of {} MiB, with aliases expanded", limits_.text_mib));
    }
  }

  void open(Value value, const std::string& tag, YAML::anchor_t anchor) {
    check_tag(value.place, tag);
    count(value.place, {1, 0, 1});
    open_.push_back({std::move(value), anchor, {1, 0, 1}});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    refuse_split_number(done.value, done.footprints);
    if (done.value.is_map()) pair_up(done.value);
    add(std::move(done.value), done.anchor, done.weight);
  }

  void add(Value value, YAML::anchor_t anchor, const Weight& weight, Footprint footprint = {}) {
    if (anchor != YAML::NullAnchor) {
      anchors_[anchor] = {value, weight};
    }
    if (!open_.empty()) {
      Open& parent = open_.back();
      parent.value.items.push_back(std::move(value));
      parent.footprints.push_back(footprint);
      parent.weight = {parent.weight.values + weight.values, parent.weight.bytes + weight.bytes,
                       std::max(parent.weight.depth, weight.depth + 1)};
    } else if (root_.is_null()) {
      root_ = std::move(value);
    } else if (!value.is_null()) {
      document_.refuse("",
                       "a second document starts here; a config is one document, so remove "
                       "the `---` or mend the indentation");
    }
  }

  SharedSource source_;
  YamlLimits limits_;
  Place document_;
  Value root_;
  Weight total_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, std::pair<Value, Weight>> anchors_;
};

}  // namespace

Value read_yaml(const SharedSource& source, const YamlLimits& limits) {
  refuse_foreign_layout(source);
  std::istringstream stream(source->text);
  TreeBuilder builder(source, limits);
  try {
    // At a stray comma, the parser finds empty documents for ever.
    constexpr int most_documents = 8;
    YAML::Parser parser(stream);
    for (int document = 0; parser.HandleNextDocument(builder); ++document) {
      if (document == most_documents)
        Place{source}.refuse("", "not valid YAML: it has a stray comma or bracket");
    }
  } catch (const YAML::Exception& error) {
    refuse_syntax({source, error.mark.line + 1}, error.msg);
  }
  Value root = builder.take();
  if (root.is_null()) root.place = {source};
  return root;
}

}  // namespace mpesim
