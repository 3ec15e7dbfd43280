#include "sim/results/trace/event_log.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>

#include "sim/results/trace/cells.h"

namespace mpesim {
namespace {

constexpr auto activity_names = std::to_array<std::string_view>(
    {"busy", "sync", "issue", "take_request", "take_ready", "forward", "complete", "data",
     "compute", "arbitration", "address", "take_status"});

constexpr auto note_names = std::to_array<std::string_view>(
    {"send_request", "send_ready", "send_complete", "got_request", "got_ready", "got_complete",
     "grant", "send_data", "sent_data", "step_aside", "decline", "ask_bus", "burst", "send_status",
     "got_status", "send_traffic", "sent_traffic", "got_traffic"});

static_assert(activity_names.size() == static_cast<std::size_t>(Activity::status) + 1);
static_assert(note_names.size() == static_cast<std::size_t>(NoteKind::got_traffic) + 1);

constexpr std::string_view events_header =
    "cycle,node,event,peer,length_cycles,size_bytes,number,detail\n";

}  // namespace

EventLog::EventLog(Files& files, const Path& folder, const std::string& prefix, const Point& point,
                   bool traffic_alone, const trace::AskedWindow& window)
    : Recorder(files.scratch(folder)),
      files_(files),
      point_(point),
      traffic_alone_(traffic_alone),
      events_path_(folder / (prefix + "events.csv")),
      critical_path_(folder / (prefix + "critical_path.csv")),
      routers_path_(folder / (prefix + "routers.csv")),
      events_(files.scratch(folder)) {
  events_->exceptions(std::ios::failbit | std::ios::badbit);
  if (!point.machine.bus.is_network()) return;
  const Cycles last{window.last.value_or(Cycles::max().value)};
  const Cycles warmup =
      traffic_alone && point.traffic->warmup < last ? point.traffic->warmup : Cycles{};
  routers_.emplace(routes_of(point.machine.bus, point.machine.nodes),
                   Cycles{window.first.value_or(warmup.value)}, last, /*may_move=*/!window.first);
}

SpanId EventLog::began(Cycles now, const Span& span, SpanId cause) {
  Event event = event_of(now, span);
  if (span.activity == Activity::data && earlier_.contains({span.node, Opcode::earlier_recv}))
    event.detail = "earlier";
  add(event);
  return Recorder::began(now, span, cause);
}

void EventLog::latched(Cycles now, const Snapshot& snapshot, const Plan& plan) {
  Recorder::latched(now, snapshot, plan);
  add({now, snapshot.root, "latch", any_node, {}, {}, {}, plan.barrier ? "barrier" : ""});
  for (const NodeId node : snapshot.group.members()) {
    const Bytes left = snapshot.remaining_at(node);
    add({now, node, "status", any_node, {}, left, {}, snapshot.coding.binary(left)});
  }
  for (Rank rank; rank.value < plan.chain.size(); ++rank.value) {
    const bool follows_in_tree = rank.value > 0 && !plan.tree.empty();
    add({.cycle = now,
         .node = plan.chain.node_at(rank),
         .name = "rank",
         .peer = follows_in_tree ? plan.chain.node_at(plan.predecessor_of(rank)) : any_node,
         .number = rank.value,
         .detail = plan.is_multicast ? "multicast" : ""});
  }
}

void EventLog::noted(Cycles now, const Note& note) {
  if (note.happening >= NoteKind::send_traffic) {
    note_traffic(now, note);
    return;
  }
  Event event = event_of(now, note);
  const bool is_data =
      note.happening == NoteKind::send_data || note.happening == NoteKind::sent_data;
  if (is_data && earlier_.contains({note.node, Opcode::earlier_send})) event.detail = "earlier";
  add(event);
}

// Beside a workload, cycle 0 is the end of the warm-up. Packets that are then under way start
// there.
void EventLog::note_traffic(Cycles now, const Note& note) {
  const Cycles start = traffic_alone_ ? Cycles{} : point_.traffic->warmup;
  const bool arrives = note.happening == NoteKind::got_traffic;
  Event event = event_of(saturating_sub(now, start), note);
  event.number = note.born.value;
  if (arrives) event.length = std::min(note.length, saturating_sub(now + note.length, start));
  if (traffic_alone_) until_ = now;
  if (now >= start) {
    end_warm_up();
    *events_ << line_of(event);
    return;
  }
  const auto packet = warming_up_.try_emplace({arrives ? note.peer : note.node, note.born}).first;
  packet->second.push_back(event);
  constexpr std::size_t events_of_a_packet = 3;
  if (packet->second.size() == events_of_a_packet) warming_up_.erase(packet);
}

void EventLog::end_warm_up() {
  for (const auto& [packet, events] : warming_up_) {
    for (const Event& event : events) *events_ << line_of(event);
  }
  warming_up_.clear();
}

void EventLog::routed(Cycles now, const RouterStep& step) {
  Recorder::routed(now, step);
  if (routers_) routers_->add(now, step);
}

void EventLog::posted(Cycles now, NodeId node, const Operation& operation, OperationKey key) {
  outstanding_[key] = ++operations_;
  if (is_earlier(operation.code)) earlier_.emplace(node, operation.code);
  add({now, node, "post", any_node, {}, operation.buffer.size, operations_, describe(operation)});
}

void EventLog::completed(Cycles now, NodeId node, const Operation& operation, OperationKey key,
                         SpanId cause) {
  Recorder::completed(now, node, operation, key, cause);
  earlier_.erase({node, operation.code});
  const std::string what = describe(operation);
  Event event{.cycle = now, .node = node, .name = "done", .detail = what};
  if (const auto entry = outstanding_.extract(key)) event.number = entry.mapped();
  add(event);
}

Json EventLog::finish(const Ending& ending) {
  const bool has_no_end = failed(ending.outcome) && !ending.is_network_deadlock;
  const Cycles last = has_no_end ? std::min(until_, point_.max_cycles) : ending.cycles;
  files_.write(events_path_, [&](const Sink& sink) {
    sink(events_header);
    copy_events(sink, last);
    if (traffic_alone_) sink(line_of({last, any_node, "end"}));
  });
  files_.write(critical_path_, [&](const Sink& sink) {
    sink(events_header);
    if (!ending.has_critical_path) return;
    for (const Spent& spent : critical_path()) sink(line_of(event_of(spent.begin, spent.span)));
  });
  Json facts = about(ending, last);
  if (const BusSettings& bus = point_.machine.bus; bus.has_bus_costs()) {
    facts["bus"] = {{"arbitration_cycles", bus.protocol.arbitration.value},
                    {"address_cycles", bus.protocol.address.value},
                    {"wait_states", bus.protocol.wait_states.value}};
  }
  if (point_.machine.status_transport == StatusTransport::network)
    facts["status_transport"] = "network";
  if (routers_) {
    if (ending.is_network_deadlock || last <= routers_->first()) routers_->move_to_end(last);
    files_.write(routers_path_, [&](const Sink& sink) { sink(routers_->text(last)); });
    facts["routers"] = routers_->about(last);
  }
  return facts;
}

Json EventLog::about(const Ending& ending, Cycles last) const {
  const Machine& machine = point_.machine;
  const char* const beside = point_.traffic ? "background" : "none";
  return {
      {"outcome", name_of(ending.outcome)},
      {"last_cycle", last.value},
      {"nodes", machine.nodes},
      {"clock_hz", machine.clock_hz},
      {"topology", machine.bus.kind().name},
      {"columns", machine.bus.grid(machine.nodes).columns},
      {"traffic", traffic_alone_ ? "alone" : beside},
      {"warmup_cycles", traffic_alone_ ? point_.traffic->warmup.value : 0},
      {"status_bits", machine.status.bits},
      {"fault",
       ending.outcome == Outcome::deadlock && !ending.is_network_deadlock ? "" : ending.reason}};
}

EventLog::Event EventLog::event_of(Cycles begin, const Span& span) {
  return {begin, span.node, activity_names.at(static_cast<std::size_t>(span.activity)),
          span.peer == span.node && span.activity != Activity::data ? any_node : span.peer,
          span.length};
}

EventLog::Event EventLog::event_of(Cycles now, const Note& note) {
  Event event{now, note.node, note_names.at(static_cast<std::size_t>(note.happening)), note.peer};
  if (note.happening == NoteKind::burst) event.length = note.length;
  if (note.size != Bytes{}) event.size = note.size;
  if (note.is_copy) event.detail = "copy";
  return event;
}

void EventLog::add(const Event& event) {
  end_warm_up();
  until_ = std::max(until_, event.cycle + event.length.value_or(Cycles{}));
  *events_ << line_of(event);
}

std::string EventLog::line_of(const Event& event) {
  constexpr std::size_t room_for_numbers = 6 * 20 + 8;  // With their commas.
  std::string line(room_for_numbers + event.name.size() + event.detail.size(), ' ');
  char* end = line.data();
  const auto cell = [&](bool is_set, const auto& value) {
    if (is_set) end = fmt::format_to(end, FMT_COMPILE("{}"), value);
    *end++ = ',';
  };
  cell(true, event.cycle.value);
  cell(event.node != any_node, event.node.value);
  cell(true, event.name);
  cell(event.peer != any_node, event.peer.value);
  cell(event.length.has_value(), event.length.value_or(Cycles{}).value);
  cell(event.size.has_value(), event.size.value_or(Bytes{}).value);
  cell(event.number.has_value(), event.number.value_or(0));
  end = std::ranges::copy(event.detail, end).out;  // The models' words hold no comma or quote.
  *end++ = '\n';
  line.resize(end - line.data());
  return line;
}

// Traffic goes on draining after the run that it belongs to has ended.
void EventLog::copy_events(const Sink& sink, Cycles last) const {
  events_->seekg(0).exceptions(std::ios::badbit);
  for (std::string line; std::getline(*events_, line);) {
    if (trace::Cells(line).number_or(last.value) > last.value) return;
    sink(line += '\n');
  }
}

}  // namespace mpesim
