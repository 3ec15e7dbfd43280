#include "sim/results/folder/results_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "sim/results/folder/saved_run.h"
#include "sim/results/tables/seed_summary.h"
#include "sim/results/tables/writers.h"
#include "sim/system/disk.h"

namespace mpesim {
namespace {

/// Lists the files while they are being moved into place, in case that is cut short.
constexpr const char* publishing_file = ".publishing";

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

ResultsFolder::ResultsFolder(Path folder, const Experiment& experiment, const Columns& columns,
                             Manifest manifest)
    : config_(experiment),
      folder_(std::move(folder)),
      lock_(folder_, "mpesim"),
      manifest_(std::move(manifest)) {
  if (has_run(folder_)) earlier_run_ = read_run(folder_);
  unpublished_run_ = Json::parse(std::ifstream(folder_ / publishing_file), nullptr, false);
  tables_.push_back(make_writer(Format::csv, names_in(columns), sink_of(create("results.csv"))));
  points_ = create(points_file);
  if (SeedSummary::applies_to(experiment) && !manifest_.run.contains("shard")) {
    const Names header = names_in(SeedSummary::columns_for(columns));
    tables_.push_back(std::make_unique<SeedSummary>(
        experiment, columns, make_writer(Format::csv, header, sink_of(create("summary.csv"))),
        disk()));
  }
  create_detail_tables(experiment);
  for (const auto& [name, source] : manifest_.inputs) write_to(create(name), source->text);
  create("run.json");
  spare_outputs(experiment);
}

void ResultsFolder::create_detail_tables(const Experiment& experiment) {
  for (const WorkloadKind& kind : experiment.catalogue().workloads()) {
    for (const DetailTable& table : kind.details) {
      const std::string& name = optional_files_.emplace_back(table.file);
      if (experiment.mentions(kind.name))
        write_to(create(name), detail_tables_.emplace_back(table).header);
    }
  }
}

void ResultsFolder::spare_outputs(const Experiment& experiment) const {
  for (const SharedLeaf& leaf : experiment.leaves_that_are(Shape::Role::output_file)) {
    const Path output = std::filesystem::weakly_canonical(text_of(leaf->spelling.written));
    if (files_.contains(output.lexically_relative(canonical(folder_))))
      leaf->place.refuse(leaf->key.name, "--out writes that file too; name another");
  }
}

bool ResultsFolder::is_ours(const std::string& name) const {
  return wrote(earlier_run_, name) || wrote(unpublished_run_, name);
}

std::FILE* ResultsFolder::create(const std::string& name) {
  const Path path = folder_ / name;
  if (exists(symlink_status(path)) && !is_ours(name)) refuse_to_overwrite(path, "mpesim");
  if (exists(path.parent_path()) && !is_directory(path.parent_path()))
    refuse_to_overwrite(path.parent_path(), "mpesim");
  std::filesystem::create_directories(path.parent_path());
  PendingFile::remove_leftovers(path);
  manifest_.run["written"].push_back(name);
  return files_.try_emplace(name, path).first->second.stream();
}

void ResultsFolder::add(const FinishedPoint& point) {
  for (const auto& table : tables_) table->add(point.row);
  write_to(points_, point.line());
  for (const DetailTable& table : detail_tables_) {
    const auto lines = point.details.find(std::string(table.file));
    if (lines == point.details.end() || point.index >= table.most_points) continue;
    std::FILE* const file = files_.at(lines->first).stream();
    if (table.is_text) {
      write_to(file, fmt::format("==> {} <==\n{}\n", config_.describe(point.index), lines->second));
    } else {
      write_numbered(file, point.index + 1, lines->second);
    }
  }
}

void ResultsFolder::publish() {
  for (const auto& table : tables_) table->finish();
  PendingFile& run = files_.at("run.json");
  write_to(run.stream(), dump(manifest_.run, 2) + '\n');
  for (auto& [name, file] : files_) file.sync();

  write_file(folder_ / publishing_file, dump({{"written", manifest_.run["written"]}}));
  for (const std::string& name : optional_files_) {
    if (wrote(earlier_run_, name) && !wrote(manifest_.run, name))
      std::filesystem::remove(folder_ / name);
  }
  for (auto& [name, file] : files_) {
    if (&file != &run) file.publish();
  }
  run.publish();
  std::filesystem::remove(folder_ / publishing_file);
}

}  // namespace mpesim
