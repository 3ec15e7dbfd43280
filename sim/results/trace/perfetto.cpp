#include "sim/results/trace/perfetto.h"

#include <fmt/compile.h>
#include <fmt/ostream.h>

#include <algorithm>
#include <utility>

#include "sim/common/json.h"

namespace mpesim::trace {
namespace {

constexpr int threads_a_node = 4;  // One for each track, and one for messages.

std::string json_string(const std::string& text) {
  const auto is_plain = [](char it) { return it >= ' ' && it <= '~' && it != '"' && it != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return '"' + text + '"';  // Far quicker.
  return Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace

// A process has the number of its first thread.
PerfettoWriter::Thread PerfettoWriter::thread_of(Node node, Track track) {
  const int process = whole_run.pid + 1 + node * threads_a_node;
  return {process, process + static_cast<int>(track)};
}

PerfettoWriter::Thread PerfettoWriter::messages_of(Node node) {
  const int process = thread_of(node, Track::engine).pid;
  return {process, process + threads_a_node - 1};
}

// The lines are formatted, since a JSON object for each would take most of a long trace's time.
template <class Format, class... Values>
void PerfettoWriter::add(Thread thread, const Format& fields, const Values&... values) {
  fmt::memory_buffer line;
  line.append(std::string_view(",\n{"));
  fmt::format_to(fmt::appender(line), fields, values...);
  fmt::format_to(fmt::appender(line), FMT_COMPILE(R"(,"pid":{},"tid":{}}})"), thread.pid,
                 thread.tid);
  out_.write(line.data(), std::ssize(line));
}

PerfettoWriter::PerfettoWriter(const Run& run, std::istream& critical_path,
                               const RouterSignals& routers, std::ostream& out)
    : run_(run), out_(out) {
  fmt::print(out_,
             R"({{"otherData":{{"name":{},"time":"One microsecond is one bus cycle."}},)"
             "\"traceEvents\":[\n"
             R"({{"ph":"M","name":"process_name","pid":{},"args":{{"name":"run"}}}})",
             json_string(run.heading), whole_run.pid);
  name_thread(whole_run, "critical path");
  for_each_critical_span(critical_path, run.last_cycle, [&](const Event& span) {
    add(whole_run,
        FMT_COMPILE(R"("ph":"X","name":"{} at node {}","cat":"critical","ts":{},"dur":{})"),
        name_of(span.kind), span.node, span.cycle, span.length);
  });
  for (Node node = 0; node < run.nodes; ++node) name_threads(node);
  add_routers(routers);
}

// Each router is a process, with a thread for each input channel, and counters.
void PerfettoWriter::add_routers(const RouterSignals& routers) {
  using Kind = RouterSignal::Kind;
  Thread thread = thread_of(run_.nodes, Track::engine);
  for (int router = -1; const auto& [signal, wave] : routers.waves) {
    if (std::exchange(router, signal.router) != signal.router) {
      thread.pid = ++thread.tid;
      add(thread, FMT_COMPILE(R"("ph":"M","name":"process_name","args":{{"name":"router {}"}})"),
          router);
    }
    if (signal.kind == Kind::stage) {
      ++thread.tid;
      name_thread(thread, fmt::format("{} vc{}", signal.port, signal.vc));
      add_stages(thread, wave, routers.waves.at({router, signal.port, signal.vc, Kind::packet}),
                 routers.end);
    } else if (signal.kind != Kind::packet) {
      const std::string name = signal.port + ' ' + signal.name();
      for (const auto& [cycle, value] : wave) {
        add({thread.pid, thread.pid},
            FMT_COMPILE(R"("ph":"C","name":"{}","ts":{},"args":{{"count":{}}})"), name, cycle,
            value);
      }
    }
  }
}

void PerfettoWriter::add_stages(Thread thread, const Wave& stages, const Wave& packets, Cycle end) {
  for (auto stage = stages.begin(); stage != stages.end(); ++stage) {
    const auto& [begin, name] = *stage;
    if (name == "idle") continue;
    const Cycle until = std::next(stage) == stages.end() ? end : std::next(stage)->first;
    // A head is named once it has won its channel, which is when its wait for that ends.
    const std::string& packet =
        std::prev(packets.upper_bound(name == "vc_allocation" ? until : begin))->second;
    add(thread,
        FMT_COMPILE(
            R"("ph":"X","name":"{}","cat":"router","ts":{},"dur":{},"args":{{"packet":{}}})"),
        name, begin, std::min(until, run_.last_cycle) - begin, packet.empty() ? "null" : packet);
  }
}

void PerfettoWriter::name_threads(Node node) {
  add(thread_of(node, Track::engine),
      FMT_COMPILE(R"("ph":"M","name":"process_name","args":{{"name":"node {}"}})"), node);
  for (const Track track : {Track::engine, Track::core, Track::source}) {
    if (track != Track::source || run_.traffic != Run::Traffic::none)
      name_thread(thread_of(node, track), name_of(track));
  }
  name_thread(messages_of(node), "messages");
}

void PerfettoWriter::name_thread(Thread thread, std::string_view name) {
  add(thread, FMT_COMPILE(R"("ph":"M","name":"thread_name","args":{{"name":"{}"}})"), name);
}

void PerfettoWriter::on_event(const Event& event) {
  if (event.kind != EventKind::status && event.kind != EventKind::rank) return;
  add(messages_of(event.node), FMT_COMPILE(R"("ph":"i","s":"t","name":"{} {}","ts":{})"),
      name_of(event.kind), event.detail.empty() ? std::to_string(event.number) : event.detail,
      event.cycle);
}

void PerfettoWriter::on_stretch(const Stretch& stretch) {
  add(thread_of(stretch.node, track_of(stretch.state)),
      FMT_COMPILE(R"("ph":"X","name":"{0}","cat":"{0}","ts":{1},"dur":{2},"args":{{"what":{3}}})"),
      name_of(stretch.state), stretch.begin, std::min(stretch.end, run_.last_cycle) - stretch.begin,
      json_string(stretch.text));
}

void PerfettoWriter::on_message(const Message& message) {
  const std::uint64_t id = ++ids_;
  const auto add_end = [&](Node node, std::string_view preposition, Node peer, Cycle cycle,
                           std::string_view flow) {
    add(messages_of(node),
        FMT_COMPILE(
            R"("name":"{} {} {}","ts":{},"{}":true,"ph":"X","dur":0,"cat":"message","bind_id":"{:#x}")"),
        name_of(message.kind), preposition, peer, cycle, flow, id);
  };
  add_end(message.sender, "to", message.receiver, message.sent, "flow_out");
  if (message.arrived)
    add_end(message.receiver, "from", message.sender, *message.arrived, "flow_in");
}

void PerfettoWriter::on_operation(const Posted& operation) {
  const std::uint64_t id = ++ids_;
  const std::string name = json_string(operation.text);
  const auto add_end = [&](char phase, Cycle cycle) {
    add(thread_of(operation.node, Track::engine),
        FMT_COMPILE(R"("ph":"{}","ts":{},"name":{},"cat":"operation","id2":{{"local":"{:#x}"}})"),
        phase, cycle, name, id);
  };
  add_end('b', operation.begin);
  add_end('e', std::min(operation.end, run_.last_cycle));
}

void PerfettoWriter::on_finish() {
  add(whole_run, FMT_COMPILE(R"("ph":"i","s":"g","name":"{}","ts":{})"), run_.outcome,
      run_.last_cycle);
  out_ << "\n]}\n";
}

}  // namespace mpesim::trace
