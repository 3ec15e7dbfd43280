#include "sim/results/trace/views.h"

#include <algorithm>

#include "sim/results/trace/narration.h"

namespace mpesim::trace {
namespace {

constexpr std::size_t most_waits = 64;

template <class Items, class Describe>
Json list_of(const Items& items, Describe describe) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(describe(item));
  return list;
}

Json or_null(const std::optional<Cycle>& cycle) { return cycle ? Json(*cycle) : Json(); }

Json event_json(const Event& it) {
  return {{"cycle", it.cycle},   {"node", it.node},     {"name", name_of(it.kind)},
          {"peer", it.peer},     {"length", it.length}, {"size", it.size},
          {"number", it.number}, {"detail", it.detail}};
}

Json stretch_json(const Stretch& it) {
  return {{"node", it.node},
          {"state", name_of(it.state)},
          {"text", it.text},
          {"begin", it.begin},
          {"end", it.end}};
}

Json message_json(const Message& it) {
  return {{"kind", name_of(it.kind)},
          {"sender", it.sender},
          {"receiver", it.receiver},
          {"size", it.size},
          {"sent", it.sent},
          {"arrived", or_null(it.arrived)},
          {"taken", or_null(it.taken)},
          {"end", it.end}};
}

Json operation_json(const Posted& it) {
  return {{"number", it.number},
          {"node", it.node},
          {"text", it.text},
          {"begin", it.begin},
          {"end", it.end}};
}

Json span_json(const Event& it) {
  return {{"node", it.node}, {"begin", it.cycle}, {"end", it.cycle + it.length}};
}

Json waits_json(const Scene& scene) {
  Json waits = Json::array();
  for (const Run::Wait& it : scene.run.waits) {
    if (waits.size() == most_waits || std::ranges::count(scene.rows, it.node) == 0) continue;
    waits.push_back({{"node", it.node},
                     {"operation", it.operation},
                     {"waits_for", it.awaited},
                     {"peer", it.peer == nobody ? Json() : Json(it.peer)}});
  }
  return waits;
}

Json sentences_json(const Scene& scene) {
  // The keys are distinct, and an ordered object would search for each among those before it.
  Json::object_t sentences;
  for (const auto& [cycle, text] : narrate(scene))
    sentences.emplace_back(std::to_string(cycle), text);
  return sentences;
}

Json walkthrough_run(const Scene& scene) {
  const Run& run = scene.run;
  Json events = list_of(scene.latch_before, event_json);
  for (const Event& event : scene.events) events.push_back(event_json(event));
  return {{"heading", run.heading},
          {"outcome", run.outcome},
          {"fault", run.fault},
          {"lastCycle", run.last_cycle},
          {"topology", run.interconnect},
          {"hasRouters", run.has_routers},
          {"isPlanar", run.is_planar},
          {"wraps", run.wraps},
          {"traffic", name_of(run.traffic)},
          {"columns", std::ssize(scene.rows) == run.nodes ? run.columns : 0},
          {"rows", scene.rows},
          {"sentences", sentences_json(scene)},
          {"events", std::move(events)},
          {"stretches", list_of(scene.stretches, stretch_json)},
          {"messages", list_of(scene.messages, message_json)},
          {"operations", list_of(scene.operations, operation_json)},
          {"critical", list_of(scene.critical_path, span_json)},
          {"waits", waits_json(scene)},
          {"cycleOfWaits", run.cycle_of_waits}};
}

Json bar_json(const Stretch& stretch) {
  Json bar = stretch_json(stretch);
  bar["track"] = name_of(track_of(stretch.state));
  bar["brief"] = stretch.brief;
  return bar;
}

Json outline_json(const Event& span) {
  Json outline = span_json(span);
  outline["track"] = name_of(span.kind == EventKind::compute ? Track::core : Track::engine);
  return outline;
}

Json timeline_scene(const Scene& scene) {
  const Run& run = scene.run;
  std::vector<Cycle> latches;
  for (const Event& event : scene.events) {
    if (event.kind == EventKind::latch) latches.push_back(event.cycle);
  }
  return {{"heading", run.heading},
          {"outcome", run.outcome},
          {"last_cycle", run.last_cycle},
          {"clock_hz", run.clock_hz},
          {"has_routers", run.has_routers},
          {"traffic", name_of(run.traffic)},
          {"rows", scene.rows},
          {"latches", latches},
          {"cycle_of_waits", run.is_network_deadlock() ? std::vector<Node>() : run.cycle_of_waits},
          {"stretches", list_of(scene.stretches, bar_json)},
          {"messages", list_of(scene.messages, message_json)},
          {"critical_path", list_of(scene.critical_path, outline_json)}};
}

}  // namespace

Json walkthrough_view(std::span<const Scene> scenes) {
  std::vector<std::string> notes = notes_on(scenes);
  if (scenes.front().run.clock_hz != scenes.back().run.clock_hz)
    notes.emplace_back("The two runs have different clocks. Each counts its own cycles.");
  return {{"first", scenes.front().window.first},
          {"last", scenes.front().window.last},
          {"notes", notes},
          {"runs", list_of(scenes, walkthrough_run)}};
}

Json timeline_view(std::span<const Scene> scenes, const Json& point, const Json& config) {
  return {{"title", title_of(point, config)},
          {"first", scenes.front().window.first},
          {"last", scenes.front().window.last},
          {"notes", notes_on(scenes)},
          {"queues", point.value("timeline", Json::array())},
          {"scenes", list_of(scenes, timeline_scene)}};
}

}  // namespace mpesim::trace
