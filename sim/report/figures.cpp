#include "sim/report/figures.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/config/load.h"
#include "sim/system/python.h"

namespace mpesim {
namespace {

/// The columns that each key of `plot` may name.
Names allowed_in(const std::string& key, const Columns& columns) {
  const bool keys_only = key == "plot.series" || key == "plot.panels" || key == "plot.winners";
  Names names = key == "plot.labels.*" ? Names{"title"} : Names{};
  for (const Column& column : columns) {
    if (keys_only && column.role != Column::Role::key) continue;
    if ((key == "plot.y" || key == "plot.pareto") && column.role != Column::Role::result) continue;
    if (key == "plot.x" && column.role == Column::Role::outcome) continue;
    names.push_back(column.name);
  }
  return names;
}

Names columns_named_by(const Leaf& leaf) {
  const std::string& key = leaf.key.key->name;
  const Json& cell = leaf.spelling.cell;
  if (key.ends_with('*')) return {leaf.key.name.substr(key.size() - 1)};
  if (key == "plot.x" || key == "plot.winners") return {cell.get<std::string>()};
  return key == "plot.y" || key == "plot.pareto" || key == "plot.series" || key == "plot.panels"
             ? cell.get<Names>()
             : Names{};
}

Names run_drawer(const Names& arguments, const Assignment& plot) {
  Json settings = plot.cell();
  for (const SharedLeaf& leaf : plot.leaves) {
    for (const Attachment& file : leaf->spelling.attachments) {
      const Json path = std::filesystem::absolute(file.source->name).string();
      std::ranges::replace(settings["style"], Json(file.path), path);
    }
  }
  return run_python("mpesim.draw", arguments, settings);
}

}  // namespace

Names run_python(const std::string& module, const Names& arguments, const Json& settings) {
  const std::unique_ptr<Child> python = start_python(module, arguments);
  python->connection().send(dump(settings));
  python->connection().end_sending();
  Names lines;
  while (auto line = python->connection().receive()) lines.push_back(std::move(*line));
  if (const int status = python->wait(); status != 0) throw DrawingFailed(status);
  return lines;
}

Assignment plot_section_of(const Assignment& values) {
  Assignment plot{"plot"};
  std::ranges::copy_if(values.leaves, std::back_inserter(plot.leaves),
                       [&](const SharedLeaf& it) { return covers(plot.name, it->key.name); });
  return plot;
}

void check_plot(const Assignment& plot, const Columns& columns) {
  Names placed;
  for (const SharedLeaf& leaf : plot.leaves) {
    const std::string& key = leaf->key.key->name;
    const Names allowed = allowed_in(key, columns);
    for (const std::string& name : columns_named_by(*leaf)) {
      if (std::ranges::count(allowed, name) == 0) {
        const std::string remedy = find_key(name)      ? "sweep it first"
                                   : name == "speedup" ? "add a `baseline`"
                                                       : suggestion(name, allowed);
        leaf->place.refuse(leaf->key.name, fmt::format("{} is not a column that it can use; {}",
                                                       quote(name), remedy));
      }
      if (key != "plot.x" && key != "plot.series" && key != "plot.panels") continue;
      if (std::ranges::count(placed, name) > 0) {
        leaf->place.refuse(
            key, fmt::format("{} is named twice among x, series and panels; keep one", name));
      }
      placed.push_back(name);
    }
  }
}

void check_styles(const Assignment& plot) {
  if (plot.mentions("plot.style")) run_drawer({"--check"}, plot);
}

Names draw_figures(const Path& folder, const Assignment& plot) {
  return run_drawer({"--", folder.string()}, plot);
}

Names draw_reproduction(const Path& folder, const Json& plots, int jobs) {
  Names paths = run_python("mpesim.reproduction", {folder.string(), std::to_string(jobs)}, plots);
  std::ranges::sort(paths);
  return paths;
}

Columns saved_columns(const Path& folder) {
  Columns columns;
  for (const Json& it : read_run(folder).value("columns", Json::array())) {
    const std::string role = it.value("role", "");
    columns.push_back({.name = it.value("name", ""),
                       .role = role == "key"      ? Column::Role::key
                               : role == "result" ? Column::Role::result
                                                  : Column::Role::outcome});
  }
  return columns;
}

}  // namespace mpesim
