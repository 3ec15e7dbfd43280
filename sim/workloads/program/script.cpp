#include "sim/workloads/program/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "models/collective/broadcasts.h"
#include "models/collective/collectives.h"
#include "models/core/named.h"
#include "models/core/operation.h"
#include "sim/workloads/common/calls.h"

namespace mpesim {
namespace {

using Kind = Instruction::Kind;

constexpr std::string_view list_of_operations =
    "a list of operations, such as `[{send: {to: 1, size: 64}}]`";

Names operation_names() {
  Names names{"send",    "isend", "recv",   "irecv", "fwd",
              "compute", "wait",  "repeat", "bcast", "ibcast"};
  for (const Collective& collective : collectives()) names.emplace_back(collective.name);
  return names;
}

bool is_chain(std::string_view algorithm) {
  return std::ranges::any_of(broadcast_algorithms(), [&](const BroadcastAlgorithm& it) {
    return it.name == algorithm && std::holds_alternative<ChainRule>(it.rule);
  });
}

class ScriptReader {
 public:
  Parsed<SharedScript> read(const Field& field) {
    Json spelling = read_list(field);
    return {std::make_shared<Script>(std::move(script_)), {std::move(spelling)}};
  }

 private:
  /// What the operations read so far, within the innermost repeat, amount to.
  struct Tally {
    bool waits = false;
    bool takes_time = false;
    bool posts = false;
  };

  Json read_list(const Field& field) {
    Json list = Json::array();
    for (const Field& item : field.items(list_of_operations)) list.push_back(read_operation(item));
    return list;
  }

  Json read_operation(const Field& item) {
    // An operation that needs no settings may be a bare word.
    const bool bare = item.value.is_scalar();
    if (!bare && item.value.entries.size() != 1) {
      item.expected("one operation, such as `{compute: 100}`",
                    "start each with `- `, and indent its settings under it");
    }
    const Value nothing{.place = item.value.place};
    const std::string name =
        Field{bare ? item.value : item.value.entries.front().key, item.key}.choice(names_);
    const Field field = item.child(bare ? nothing : item.value.entries.front().value, name);

    const bool blocking = name != "isend" && name != "irecv" && name != "ibcast";
    const std::string verb = blocking ? name : name.substr(1);
    Instruction instruction{.blocking = blocking, .line = item.value.place.line};
    if (verb == "repeat") return {{name, read_repeat(field, instruction)}};

    const Json settings = verb == "send" || verb == "recv" || verb == "fwd"
                              ? read_message(field, verb, instruction)
                          : verb == "compute" ? read_compute(field, instruction)
                          : verb == "wait"    ? read_wait(field)
                                              : read_call(field, verb, instruction);
    const bool is_wait = instruction.kind == Kind::wait;
    const bool is_instant =
        is_wait || (instruction.kind == Kind::compute && instruction.count == 0);
    tally_.waits = tally_.waits || is_wait;
    tally_.takes_time = tally_.takes_time || (blocking && !is_instant);
    tally_.posts = tally_.posts || !blocking;
    script_.instructions.push_back(instruction);
    return {{name, settings}};
  }

  Json read_message(const Field& field, const std::string& verb, Instruction& message) const {
    message.kind = verb == "send" ? Kind::send : verb == "recv" ? Kind::recv : Kind::fwd;
    Names keys{"size", "tag", "offset"};
    if (message.kind != Kind::recv) keys.insert(keys.begin(), "to");
    if (message.kind != Kind::send) keys.insert(keys.begin(), "from");
    Record record(field, keys);
    if (message.kind == Kind::send) {
      message.peer = record.required("to", node_);
      message.tag = static_cast<int>(record.optional("tag", tag_).value_or(0));
    } else {
      message.peer = record.required("from", source_).value_or(any_node);
      if (const auto tag = record.optional("tag", wanted_tag_))
        message.tag = *tag ? static_cast<int>(**tag) : any_tag;
    }
    if (message.kind == Kind::fwd) message.next = record.required("to", node_);
    message.size = record.required("size", size_);
    message.offset = record.optional("offset", offset_);
    return record.spelling.cell;
  }

  Json read_compute(const Field& field, Instruction& compute) const {
    compute.kind = Kind::compute;
    compute.count = length_.read(field).value.value;
    return compute.count;
  }

  static Json read_wait(const Field& field) {
    return field.value.is_null() ? "all" : field.choice({"all"});
  }

  Json read_call(const Field& field, const std::string& verb, Instruction& instruction) {
    const Collective* collective = verb == "bcast" ? nullptr : &named(collectives(), verb);
    const bool sized = collective == nullptr || collective->sized;
    Names keys{"algorithm", "group"};
    if (sized) keys.emplace_back("size");
    if (collective == nullptr || collective->rooted) keys.emplace_back("root");
    if (collective == nullptr) keys.insert(keys.end(), {"segments", "steps", "order", "barrier"});

    const Value nothing{.place = field.value.place};
    Record record({folded(field.value.text) == "all" ? nothing : field.value, field.key}, keys);
    Call call;
    if (collective != nullptr) call.collective = verb;
    call.algorithm = collective != nullptr
                         ? record.optional("algorithm", collective_).value_or("auto")
                         : record.optional("algorithm", broadcast_).value_or("apoc");
    if (sized) call.size = record.required("size", size_);
    call.root = record.optional("root", node_);
    call.segments = record.optional("segments", segments_).value_or(std::nullopt);
    call.steps = record.optional("steps", steps_);
    call.order = record.optional("order", nodes_).value_or(call.order);
    call.group = record.optional("group", nodes_).value_or(call.group);
    std::ranges::sort(call.group);
    call.barrier = record.optional("barrier", flag_).value_or(true);
    if (const auto barrier = record.find("barrier"); barrier && is_chain(call.algorithm)) {
      barrier->refuse(
          fmt::format("{} is an atomic chain, which has its own rule about the barrier; "
                      "remove this, or choose a tree or a pipeline",
                      call.algorithm));
    }

    instruction.kind = Kind::call;
    instruction.index = static_cast<std::uint32_t>(script_.calls.size());
    script_.calls.push_back(std::move(call));
    return record.spelling.cell;
  }

  Json read_repeat(const Field& field, Instruction repeat) {
    Record record(field, {"times", "do"});
    repeat.kind = Kind::repeat;
    repeat.count = record.required("times", times_);
    const std::size_t place = script_.instructions.size();
    script_.instructions.emplace_back();

    const Tally outer = std::exchange(tally_, {});
    record.spelling.cell["do"] = read_list(record.at("do"));
    const Tally body = std::exchange(tally_, outer);
    const bool blocks = body.takes_time || (body.waits && body.posts);
    if (!blocks && !body.posts) repeat.count = std::min<std::uint64_t>(repeat.count, 1);
    if (repeat.count > 0) {
      tally_ = {outer.waits || body.waits, outer.takes_time || blocks,
                outer.posts || (!blocks && body.posts)};
    }
    repeat.index = static_cast<std::uint32_t>(script_.instructions.size());
    script_.instructions[place] = repeat;
    return record.spelling.cell;
  }

  Script script_;
  Tally tally_;

  const Names names_ = operation_names();
  const Type<NodeId> node_ = type::node();
  const Type<std::optional<NodeId>> source_ = type::word_or("any", node_);
  const Type<std::vector<NodeId>> nodes_ = type::distinct_nodes();
  const Type<std::uint64_t> tag_ = type::whole(0, INT_MAX);
  const Type<std::optional<std::uint64_t>> wanted_tag_ = type::word_or("any", tag_);
  const Type<Bytes> size_ = type::message_size();
  const Type<Bytes> offset_ = type::bytes(0, max_message.value);
  const Type<Cycles> length_ = type::cycles(0);
  const Type<std::uint64_t> times_ = type::whole(0);
  const Type<std::string> broadcast_ = type::broadcast_algorithm();
  const Type<std::string> collective_ = type::collective_algorithm();
  const Type<std::optional<std::uint64_t>> segments_ = type::segments();
  const Type<Steps> steps_ = type::steps();
  const Type<bool> flag_ = type::flag();
};

}  // namespace

Type<SharedScript> type::script() {
  const std::string name = schema::one_of(operation_names());
  const std::string map = fmt::format(
      R"({{"type": "object", "propertyNames": {}, "minProperties": 1, "maxProperties": 1}})", name);
  return {{"a list of operations", schema::list_of(schema::any_of(name, map))},
          [](const Field& field) { return ScriptReader().read(field); }};
}

}  // namespace mpesim
