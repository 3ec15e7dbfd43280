#include "sim/sweep/shards.h"

#include <fmt/format.h>

#include <map>

#include "sim/results/folder/saved_run.h"

namespace mpesim {
namespace {

Json read_shard_run(const Path& folder) {
  Json run = read_run(folder);
  const Json shard = run.value("shard", Json());
  const bool is_shard = shard.is_array() && shard.size() == 2 && shard[1].is_number_unsigned() &&
                        shard[0] >= 1 && shard[0] <= shard[1] && run["points"].is_number_unsigned();
  if (!is_shard) {
    throw BadInput(fmt::format("{} is not a shard; give folders written by `mpesim run --shard`",
                               folder.string()));
  }
  return run;
}

void refuse_missing(const std::map<std::uint64_t, Path>& found, std::uint64_t count) {
  constexpr std::size_t most_shown = 20;
  if (found.size() == count) return;
  Names missing;
  for (std::uint64_t number = 1; number <= count && missing.size() < most_shown; ++number) {
    if (!found.contains(number)) missing.push_back(fmt::format("{}/{}", number, count));
  }
  throw BadInput(fmt::format("{} of {} missing: {}{}; run each with --shard, and give its folder",
                             count - found.size(), counted(count, "shard"),
                             fmt::join(missing, ", "),
                             found.size() + missing.size() < count ? " and more" : ""));
}

}  // namespace

Shards::Shards(const Names& folders) {
  std::map<std::uint64_t, Path> found;
  const Json model = read_shard_run(folders.front());
  for (const std::string& folder : folders) {
    Json run = read_shard_run(folder);
    const auto refuse = [&](std::string_view why) {
      throw BadInput(fmt::format("{} and {} are {}", folders.front(), folder, why));
    };
    if (run["fingerprint"] != model.value("fingerprint", Json()) ||
        revision_of(run) != revision_of(model))
      refuse("of different configs, input files or versions of mpesim; merge one sweep's shards");
    if (run["shard"][1] != model["shard"][1])
      refuse("cut into different numbers of shards; give every --shard I/N the same N");
    const auto [same, is_new] = found.emplace(run["shard"][0], folder);
    if (!is_new) {
      throw BadInput(fmt::format("{} and {} are both shard {}; give each once",
                                 same->second.string(), folder, same->first));
    }
    if (same->first == 1) run_ = std::move(run);
  }
  open_.count = model["shard"][1];
  refuse_missing(found, open_.count);
  for (const auto& [number, folder] : found) folders_.push_back(folder);
}

FinishedPoint Shards::read_next() {
  while (read_ == open_.end(run_["points"]) && open_.number < open_.count)
    file_ = std::ifstream(folders_[open_.number++] / points_file);
  std::string line;
  std::getline(file_, line);
  std::optional<FinishedPoint> point = FinishedPoint::from_line(line);
  if (!point || point->index != read_++ || point->row.size() != run_["columns"].size()) {
    throw BadInput(fmt::format("{} is damaged; run that shard again with --resume",
                               (folders_[open_.number - 1] / points_file).string()));
  }
  return std::move(*point);
}

std::vector<FinishedPoint> Shards::collect() {
  std::vector<FinishedPoint> points;
  while (read_ < requested_) points.push_back(read_next());
  return points;
}

}  // namespace mpesim
