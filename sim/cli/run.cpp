// The commands that make a sweep's results: run, merge, and batch for a cluster's workers.

#include <fmt/core.h>

#include <iostream>

#include "sim/cli/commands.h"
#include "sim/cli/request.h"
#include "sim/report/digest.h"
#include "sim/report/figures.h"
#include "sim/report/results_folder.h"
#include "sim/report/seed_summary.h"
#include "sim/rtl/verilate.h"
#include "sim/run/dask_cluster.h"
#include "sim/run/shards.h"
#include "sim/run/sweep.h"
#include "sim/system/interrupts.h"

namespace mpesim {
namespace {

/// Takes a sweep's points to standard output and, with --out, to a results folder and its figures.
class Delivery {
 public:
  Delivery(const Config& config, Columns columns, const Arguments& arguments)
      : config_(config),
        arguments_(arguments),
        columns_(std::move(columns)),
        plot_(plot_section_of(config.study().values)),
        draws_(arguments.out && arguments.plots && !arguments.shard) {
    if (arguments.out && arguments.plots) check_plot(plot_, columns_);
    if (draws_) check_styles(plot_);
  }

  const ResultsFolder& open_folder(Recipe recipe) {
    deferred_.emplace();
    return folder_.emplace(*arguments_.out, config_, columns_, std::move(recipe));
  }

  Status deliver(PointSource& source, Journal* journal = nullptr) {
    const Shard shard = arguments_.shard.value_or(Shard{});
    const Sweep sweep{shard.begin(config_.points()), shard.end(config_.points()),
                      options_of(arguments_).progress, journal};
    const std::unique_ptr<RowSink> printer = make_printer();
    const std::uint64_t failures = run_sweep(sweep, source, [&](const FinishedPoint& point) {
      if (folder_) folder_->add(point);
      printer->add(point.row);
    });
    if (folder_) folder_->publish();
    if (journal != nullptr) journal->discard();
    printer->finish();
    for (const std::string& caveat : caveats(config_))
      fmt::print(arguments_.format == Format::table ? stdout : stderr, "\n{}\n", caveat);
    if (std::fflush(stdout) != 0) throw_errno("cannot write");
    if (folder_) fmt::print(stderr, "Wrote {}\n", (Path(*arguments_.out) / "results.csv").string());
    if (failures > 0 && config_.points() > 1) {
      fmt::print(stderr, "mpesim: {} of {} failed; `mpesim explain` with --point N shows one\n",
                 with_commas(failures), counted(config_.points(), "point"));
    }
    if (folder_) draw(*arguments_.out);
    return failures > 0 ? Status::point_failed : Status::done;
  }

 private:
  std::unique_ptr<RowSink> make_printer() const {
    if (arguments_.format != Format::table)
      return make_writer(arguments_.format, names_in(columns_), stdout);
    if (config_.points() <= Digest::most_rows || arguments_.shard ||
        !SeedSummary::applies_to(config_)) {
      return std::make_unique<Digest>(columns_, "point", config_.workload());
    }
    return std::make_unique<SeedSummary>(
        config_, columns_,
        std::make_unique<Digest>(SeedSummary::columns_for(columns_), "mean", config_.workload()));
  }

  void draw(const Path& folder) const {
    if (draws_) {
      for (const std::string& path : draw_figures(folder, plot_)) {
        if (!path.ends_with(".csv")) fmt::print(stderr, "Wrote {}\n", path);
      }
    } else if (std::filesystem::exists(folder / ".figures")) {
      fmt::print(stderr,
                 "mpesim: warning: the figures in {0} are of an earlier run; `mpesim plot {0}` "
                 "redraws them\n",
                 folder.string());
    }
  }

  const Config& config_;
  const Arguments& arguments_;
  Columns columns_;
  Assignment plot_;
  bool draws_;
  std::optional<DeferredInterrupts> deferred_;  // So that the folder is left tidy.
  std::optional<ResultsFolder> folder_;
};

std::unique_ptr<PointSource> source_for(const Config& config, const Arguments& arguments,
                                        const std::optional<Recipe>& recipe) {
  if (arguments.dask) {
    return std::make_unique<DaskCluster>(config, options_of(arguments), *recipe, *arguments.dask);
  }
  const Shard shard = arguments.shard.value_or(Shard{});
  verilate(designs_of(config, shard.begin(config.points()), shard.end(config.points())),
           arguments.jobs);
  return std::make_unique<LocalWorkers>(config, options_of(arguments));
}

/// Whether there is anything to go on with. A finished run's points become the journal.
bool prepare_to_resume(const Path& folder, const std::string& identity, const Json& earlier_run) {
  const Path journal = Journal::path_in(folder, identity);
  if (std::filesystem::exists(journal)) return true;
  if (earlier_run.is_null() && !Journal::any_in(folder)) return false;
  if (earlier_run.is_null() || identity_of(earlier_run) != identity) {
    throw BadInput(fmt::format(
        "--resume: {} is from a different config, input file, shard or version of mpesim; give "
        "those of that run, or another folder, or leave out --resume to start again",
        folder.string()));
  }
  if (!std::filesystem::exists(folder / points_file)) return false;
  return std::filesystem::copy_file(folder / points_file, journal);
}

Status run_into_folder(const Config& config, const Arguments& arguments, const Recipe& recipe,
                       Delivery& delivery) {
  const Path folder = *arguments.out;
  const std::string identity = identity_of(recipe.run);
  const Json& earlier_run = delivery.open_folder(recipe).earlier_run();
  // A cipher's output depends on its key and its text, of which nothing is kept.
  const bool resumes = arguments.resume && prepare_to_resume(folder, identity, earlier_run) &&
                       !config.mentions("cipher.output");
  const std::unique_ptr<PointSource> source = source_for(config, arguments, recipe);
  Journal journal(Journal::path_in(folder, identity), resumes);
  try {
    return delivery.deliver(*source, &journal);
  } catch (...) {
    if (journal.worth_keeping())
      fmt::print(stderr, "mpesim: the finished points are kept; to go on, add --resume\n");
    throw;
  }
}

}  // namespace

Status run_command(const Arguments& arguments) {
  if (arguments.resume && !arguments.out)
    throw BadInput("--resume: add --out DIR, with the folder of the run to go on with");
  const Config config(study_of(arguments));
  const Columns columns = columns_of(config);
  Delivery delivery(config, columns, arguments);
  if (arguments.waveform && config.points() > 1)
    throw BadInput("--waveform: it is of one point; use `mpesim explain` with --point N");
  write_any_waveform(config, 0, arguments);
  std::optional<Recipe> recipe;
  if (arguments.out || arguments.dask)
    recipe.emplace(config, columns, arguments.plugins, arguments.shard);
  if (arguments.out) return run_into_folder(config, arguments, *recipe, delivery);
  return delivery.deliver(*source_for(config, arguments, recipe));
}

Status merge_command(const Arguments& arguments) {
  if (!arguments.out) throw BadInput("--out is missing; add --out DIR, for the joined results");
  Shards shards(arguments.operands);
  for (const std::string& folder : arguments.operands) {
    std::error_code is_new;
    if (std::filesystem::equivalent(folder, *arguments.out, is_new))
      throw BadInput(fmt::format("--out: {} is one of the shards; give another folder", folder));
  }
  const Config config(saved_study(shards.first_folder()), Config::Check::nothing);
  Columns columns = saved_columns(shards.first_folder());  // A later release may have more.
  const Columns known = columns_of(config);
  for (Column& column : columns) {
    if (const auto place = find_column(known, column.name)) column = known[*place];
  }
  Delivery delivery(config, columns, arguments);
  delivery.open_folder({config, columns, shards.first_folder(), shards.first_run()});
  return delivery.deliver(shards);
}

Status batch_command(const Arguments& arguments) {
  end_with_parent();
  if (read_run(*arguments.operand)["mpesim_version"] != MPESIM_VERSION)
    throw BadInput("this machine has mpesim " MPESIM_VERSION "; install one version everywhere");
  const Config config(study_of(arguments), Config::Check::nothing);
  const Json order = Json::parse(std::cin);
  RunOptions options = options_of(arguments);
  options.jobs = 1;
  options.annexes = order.at("annexes");
  for (const std::uint64_t index : order.at("points"))
    verilate(designs_of(config, index, index + 1), 1);
  LocalWorkers workers(config, options);
  for (const std::uint64_t index : order.at("points")) workers.request(index);
  for (std::size_t left = order["points"].size(); left > 0;) {
    for (const FinishedPoint& point : workers.collect()) {
      write_to(stdout, point.line());
      --left;
    }
  }
  return Status::done;
}

}  // namespace mpesim
