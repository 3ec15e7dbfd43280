#include "sim/report/results_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/config/load.h"
#include "sim/report/journal.h"
#include "sim/report/seed_summary.h"
#include "sim/report/writers.h"

namespace mpesim {
namespace {

struct Annex {
  std::string_view name;
  std::string_view section;  // That a config must have.
  std::string_view header;
  std::uint64_t most_points;
};

constexpr std::array annexes{
    Annex{"links.csv", "traffic", "point,link,from,to,column,row,use\n", UINT64_MAX},
    Annex{"queues.csv", "packets", "point,time_ms,set,queued_packets,cpus\n", 100},
};

bool wrote(const Json& run, std::string_view name) {
  return run.contains("written") && std::ranges::count(run["written"], Json(name)) > 0;
}

void write_numbered(std::FILE* file, std::uint64_t number, std::string_view lines) {
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n') + 1);
    write_to(file, fmt::format("{},{}", number, line));
    lines.remove_prefix(line.size());
  }
}

}  // namespace

ResultsFolder::ResultsFolder(Path folder, const Config& config, const Columns& columns,
                             Recipe recipe)
    : folder_(std::move(folder)), lock_(folder_, "mpesim"), recipe_(std::move(recipe)) {
  if (std::filesystem::exists(folder_ / "run.json")) earlier_run_ = read_run(folder_);
  tables_.push_back(make_writer(Format::csv, names_in(columns), create("results.csv")));
  points_ = create(points_file);
  if (SeedSummary::applies_to(config) && !recipe_.run.contains("shard")) {
    const Names header = names_in(SeedSummary::columns_for(columns));
    tables_.push_back(std::make_unique<SeedSummary>(
        config, columns, make_writer(Format::csv, header, create("summary.csv"))));
  }
  for (const Annex& annex : annexes) {
    if (config.mentions(annex.section)) write_to(create(std::string(annex.name)), annex.header);
  }
  for (const auto& [name, source] : recipe_.inputs) write_to(create(name), source->text);
  create("run.json");
  if (!config.mentions("cipher.output")) return;
  const Point point = config.point(0);
  const Path output = weakly_canonical(*point.cipher.output);
  if (files_.contains(output.lexically_relative(canonical(folder_))))
    point.refuse("cipher.output", "--out writes that file too; name another");
}

bool ResultsFolder::is_ours(const std::string& name) const {
  // A run that was killed as it published has its journal, but may lack its run.json.
  return wrote(earlier_run_, name) ||
         std::filesystem::exists(Journal::path_in(folder_, identity_of(recipe_.run)));
}

std::FILE* ResultsFolder::create(const std::string& name) {
  const Path path = folder_ / name;
  if (std::filesystem::exists(path) && !is_ours(name)) refuse_to_overwrite(path, "mpesim");
  std::filesystem::create_directories(path.parent_path());
  PendingFile::remove_leftovers(path);
  recipe_.run["written"].push_back(name);
  return files_.try_emplace(name, path).first->second.stream();
}

void ResultsFolder::add(const FinishedPoint& point) {
  for (const auto& table : tables_) table->add(point.row);
  write_to(points_, point.line());
  for (const Annex& annex : annexes) {
    if (point.annexes.empty() || point.index >= annex.most_points) continue;
    if (const auto lines = point.annexes.find(std::string(annex.name));
        lines != point.annexes.end()) {
      write_numbered(files_.at(lines->first).stream(), point.index + 1, lines->second);
    }
  }
}

void ResultsFolder::publish() {
  for (const auto& table : tables_) table->finish();
  PendingFile& run = files_.at("run.json");
  write_to(run.stream(), dump(recipe_.run, 2) + '\n');
  for (auto& [name, file] : files_) file.sync();

  const auto remove_if_stale = [&](std::string_view name) {
    if (wrote(earlier_run_, name) && !wrote(recipe_.run, name))
      std::filesystem::remove(folder_ / name);
  };
  for (const Annex& annex : annexes) remove_if_stale(annex.name);
  remove_if_stale("summary.csv");
  for (auto& [name, file] : files_) {
    if (&file != &run) file.publish();
  }
  run.publish();
}

}  // namespace mpesim
