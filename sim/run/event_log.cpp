#include "sim/run/event_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>

namespace mpesim {
namespace {

constexpr auto activity_names =
    std::to_array<std::string_view>({"busy", "sync", "issue", "take_request", "take_ready",
                                     "forward", "complete", "data", "compute"});

constexpr auto happening_names = std::to_array<std::string_view>(
    {"send_request", "send_ready", "send_complete", "got_request", "got_ready", "got_complete",
     "grant", "send_data", "sent_data", "send_traffic", "sent_traffic", "got_traffic"});

static_assert(activity_names.size() == static_cast<std::size_t>(Activity::compute) + 1);
static_assert(happening_names.size() == static_cast<std::size_t>(Happening::got_traffic) + 1);

/// It has no name, so nothing is left of it however the process ends.
std::unique_ptr<std::iostream> scratch_file(const Path& path) {
  auto file = std::make_unique<std::fstream>(
      path, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
  if (!*file) throw_errno("cannot write " + path.string());
  std::filesystem::remove(path);
  return file;
}

File opened(const Path& path, const char* mode) {
  File file(std::fopen(path.c_str(), mode));
  if (!file) throw_errno("cannot write " + path.string());
  return file;
}

File table_of_events(const Path& path) {
  File file = opened(path, "wb");
  write_to(file.get(), "cycle,node,event,peer,length_cycles,size_bytes,number,detail\n");
  return file;
}

void close_table(File file) {
  if (std::fclose(file.release()) != 0) throw_errno("cannot write");
}

}  // namespace

EventLog::EventLog(const Path& folder, const std::string& prefix, const Point& point,
                   bool traffic_alone)
    : Recorder(scratch_file(folder / (prefix + "spans"))),
      point_(point),
      traffic_alone_(traffic_alone),
      events_path_(folder / (prefix + "events.csv")),
      critical_path_(folder / (prefix + "critical_path.csv")),
      events_(table_of_events(events_path_)) {}

SpanId EventLog::began(Cycles now, const Span& span, SpanId cause) {
  add(event_of(now, span));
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
    add({.cycle = now, .node = plan.chain.node_at(rank), .name = "rank", .number = rank.value});
  }
}

void EventLog::noted(Cycles now, const Note& note) {
  if (note.happening >= Happening::send_traffic) {
    note_traffic(now, note);
  } else {
    add(event_of(now, note));
  }
}

// Beside a workload, cycle 0 is the end of the warm-up. Packets that are then under way start
// there.
void EventLog::note_traffic(Cycles now, const Note& note) {
  const Cycles start = traffic_alone_ ? Cycles{} : point_.traffic.warmup;
  const bool arrives = note.happening == Happening::got_traffic;
  Event event = event_of(now - start, note);
  event.number = note.born.value;
  if (arrives) event.length = std::min(note.length, now + note.length - start);
  if (traffic_alone_) until_ = now;
  if (now >= start) {
    end_warm_up();
    write(events_.get(), event);
    return;
  }
  const auto packet = warming_up_.try_emplace({arrives ? note.peer : note.node, note.born}).first;
  packet->second.push_back(event);
  constexpr std::size_t events_of_a_packet = 3;
  if (packet->second.size() == events_of_a_packet) warming_up_.erase(packet);
}

void EventLog::end_warm_up() {
  for (const auto& [packet, events] : warming_up_) {
    for (const Event& event : events) write(events_.get(), event);
  }
  warming_up_.clear();
}

void EventLog::posted(Cycles now, NodeId node, const Operation& operation, OperationKey key) {
  outstanding_[key] = ++operations_;
  add({now, node, "post", any_node, {}, operation.buffer.size, operations_, describe(operation)});
}

void EventLog::completed(Cycles now, NodeId node, const Operation& operation, OperationKey key,
                         SpanId cause) {
  Recorder::completed(now, node, operation, key, cause);
  const std::string what = describe(operation);
  Event event{.cycle = now, .node = node, .name = "done", .detail = what};
  if (const auto entry = outstanding_.extract(key)) event.number = entry.mapped();
  add(event);
}

Json EventLog::finish(const Result& result) {
  const Cycles last = failed(result.outcome) ? std::min(until_, point_.max_cycles) : result.cycles;
  close_table(std::move(events_));
  if (point_.has_traffic || until_ > last) drop_events_after(last);
  if (traffic_alone_) {
    File events = opened(events_path_, "ab");
    write(events.get(), {last, any_node, "end"});
    close_table(std::move(events));
  }

  File path = table_of_events(critical_path_);
  if (result.explanation.contains("critical_path")) {
    for (const Spent& spent : critical_path()) write(path.get(), event_of(spent.begin, spent.span));
  }
  close_table(std::move(path));
  return about(result, last);
}

Json EventLog::about(const Result& result, Cycles last) const {
  const Machine& machine = point_.machine;
  const TopologyKind& topology =
      *std::ranges::find(topologies, machine.bus.topology, &TopologyKind::topology);
  const char* const beside = point_.has_traffic ? "background" : "none";
  return {{"outcome", name_of(result.outcome)},
          {"last_cycle", last.value},
          {"nodes", machine.nodes},
          {"clock_hz", machine.clock_hz},
          {"topology", topology.name},
          {"columns", machine.bus.grid(machine.nodes).columns},
          {"traffic", traffic_alone_ ? "alone" : beside},
          {"warmup_cycles", traffic_alone_ ? point_.traffic.warmup.value : 0},
          {"status_bits", machine.status.bits},
          {"fault", result.outcome == Outcome::deadlock ? "" : result.detail}};
}

EventLog::Event EventLog::event_of(Cycles begin, const Span& span) {
  return {begin, span.node, activity_names.at(static_cast<std::size_t>(span.activity)),
          span.peer == span.node && span.activity != Activity::data ? any_node : span.peer,
          span.length};
}

EventLog::Event EventLog::event_of(Cycles now, const Note& note) {
  Event event{now, note.node, happening_names.at(static_cast<std::size_t>(note.happening)),
              note.peer};
  if (note.size != Bytes{}) event.size = note.size;
  return event;
}

void EventLog::add(const Event& event) {
  end_warm_up();
  until_ = std::max(until_, event.cycle + event.length.value_or(Cycles{}));
  write(events_.get(), event);
}

void EventLog::write(std::FILE* file, const Event& event) {
  fmt::memory_buffer line;
  const auto out = std::back_inserter(line);
  const auto cell = [&](bool is_set, std::uint64_t value) {
    if (is_set) fmt::format_to(out, "{}", value);
    line.push_back(',');
  };
  fmt::format_to(out, "{},", event.cycle.value);
  cell(event.node != any_node, event.node.value);
  fmt::format_to(out, "{},", event.name);
  cell(event.peer != any_node, event.peer.value);
  cell(event.length.has_value(), event.length.value_or(Cycles{}).value);
  cell(event.size.has_value(), event.size.value_or(Bytes{}).value);
  cell(event.number.has_value(), event.number.value_or(0));
  fmt::format_to(out, "{}\n", event.detail);  // The models' words hold no comma or quote.
  write_to(file, {line.data(), line.size()});
}

// Traffic goes on draining after the run that it belongs to has ended.
void EventLog::drop_events_after(Cycles last) const {
  std::ifstream file(events_path_);
  std::string line;
  std::getline(file, line);
  std::uintmax_t kept = line.size() + 1;
  while (std::getline(file, line) && std::stoull(line) <= last.value) kept += line.size() + 1;
  std::filesystem::resize_file(events_path_, kept);
}

}  // namespace mpesim
