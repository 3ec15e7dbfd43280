// The commands that make a sweep's results: run, merge, and batch for a cluster's workers.

#include <fmt/core.h>

#include <iostream>

#include "sim/cli/commands.h"
#include "sim/cli/request.h"
#include "sim/results/folder/figures.h"
#include "sim/results/folder/results_folder.h"
#include "sim/results/folder/resuming.h"
#include "sim/results/folder/saved_run.h"
#include "sim/results/tables/plot.h"
#include "sim/results/tables/seed_summary.h"
#include "sim/results/tables/terminal_table.h"
#include "sim/sweep/dask_cluster.h"
#include "sim/sweep/host_catalogue.h"
#include "sim/sweep/shards.h"
#include "sim/sweep/sweep.h"
#include "sim/system/console.h"
#include "sim/system/disk.h"
#include "sim/system/interrupts.h"
#include "sim/workloads/mpi/settings.h"

namespace mpesim {
namespace {

/// Takes a sweep's points to standard output and, with --out, to a results folder and its figures.
class ResultsOutput {
 public:
  ResultsOutput(const Experiment& experiment, Columns columns, const Arguments& arguments)
      : experiment_(experiment),
        arguments_(arguments),
        columns_(std::move(columns)),
        plot_(plot_section_of(experiment.study().values)),
        draws_(arguments.out && arguments.plots && !arguments.shard) {
    if (arguments.out && arguments.plots) check_plot(experiment.keys(), plot_, columns_);
    if (draws_) check_styles(plot_);
    for (const SharedLeaf& leaf : plot_.leaves) {
      if (!arguments.out && leaf->place.is_option())
        warn(leaf->place.message(leaf->key.name, "nothing is drawn without --out DIR"));
    }
  }

  const ResultsFolder& open_folder(Manifest manifest) {
    deferred_.emplace();
    return folder_.emplace(*arguments_.out, experiment_, columns_, std::move(manifest));
  }

  Status write(PointSource& source, Journal* journal = nullptr) {
    const Shard shard = arguments_.shard.value_or(Shard{});
    const Sweep sweep{shard.begin(experiment_.points()), shard.end(experiment_.points()),
                      options_of(arguments_).progress, journal};
    const std::unique_ptr<RowSink> printer = make_printer();
    std::optional<Status> programs_status;
    const std::uint64_t failures = run_sweep(sweep, source, [&](const FinishedPoint& point) {
      if (folder_) folder_->add(point);
      printer->add(point.row);
      if (const auto own = point.details.find(exit_status_name);
          own != point.details.end() && !programs_status)
        programs_status = static_cast<Status>(std::stoi(own->second));
    });
    if (draws_) remove_figures(*arguments_.out);
    if (folder_) folder_->publish();
    if (journal != nullptr) journal->discard();
    printer->finish();
    for (const std::string& caveat : experiment_.caveats())
      arguments_.remark(fmt::format("\n{}\n", caveat));
    flush_results();
    if (folder_) tell("Wrote {}\n", (Path(*arguments_.out) / "results.csv").string());
    if (failures > 0 && experiment_.points() > 1) {
      tell("mpesim: {} of {} failed; {} with --point N shows one\n", with_commas(failures),
           counted(experiment_.points(), "point"),
           arguments_.linked ? "--explain" : "`mpesim explain`");
    }
    if (folder_) draw(*arguments_.out);
    return programs_status.value_or(failures > 0 ? Status::point_failed : Status::done);
  }

 private:
  std::unique_ptr<RowSink> make_printer() const {
    if (arguments_.format != Format::table)
      return make_writer(arguments_.format, names_in(columns_), standard_output);
    const Ranking& ranking = experiment_.workload_kind().ranking;
    if (experiment_.points() <= TerminalTable::most_rows || arguments_.shard ||
        !SeedSummary::applies_to(experiment_)) {
      return std::make_unique<TerminalTable>(columns_, "point", ranking, standard_output);
    }
    return std::make_unique<SeedSummary>(
        experiment_, columns_,
        std::make_unique<TerminalTable>(SeedSummary::columns_for(columns_), "mean", ranking,
                                        standard_output),
        disk());
  }

  void draw(const Path& folder) const {
    if (draws_) {
      for (const std::string& path : draw_figures(folder, plot_)) {
        if (!path.ends_with(".csv")) tell("Wrote {}\n", path);
      }
    } else if (std::filesystem::exists(folder / ".figures")) {
      tell(
          "mpesim: warning: the figures in {0} are of an earlier run; `mpesim plot {0}` "
          "redraws them\n",
          folder.string());
    }
  }

  const Experiment& experiment_;
  const Arguments& arguments_;
  Columns columns_;
  Assignment plot_;
  bool draws_;
  std::optional<DeferredInterrupts> deferred_;  // So that the folder is left tidy.
  std::optional<ResultsFolder> folder_;
};

std::unique_ptr<PointSource> source_for(const Experiment& experiment, const Arguments& arguments,
                                        const std::optional<Manifest>& manifest) {
  if (arguments.dask) {
    return std::make_unique<DaskCluster>(experiment, options_of(arguments), *manifest,
                                         *arguments.dask);
  }
  const Shard shard = arguments.shard.value_or(Shard{});
  prepare_backends(experiment, shard.begin(experiment.points()), shard.end(experiment.points()),
                   arguments.jobs);
  return std::make_unique<LocalWorkers>(experiment, options_of(arguments));
}

Status run_into_folder(const Experiment& experiment, const Arguments& arguments,
                       const Manifest& manifest, ResultsOutput& output) {
  const Path folder = *arguments.out;
  const std::string identity = identity_of(manifest.run);
  const Json& earlier_run = output.open_folder(manifest).earlier_run();
  // An output file may depend on a secret, or on data of which nothing is kept.
  const bool resumes = arguments.resume &&
                       prepare_to_resume(experiment.keys(), folder, manifest.run, earlier_run) &&
                       experiment.paths_of(Shape::Role::output_file).empty();
  const std::unique_ptr<PointSource> source = source_for(experiment, arguments, manifest);
  Journal journal(Journal::path_in(folder, identity), resumes);
  if (!arguments.resume && journal.worth_keeping()) {
    warn(
        fmt::format("{} has the finished points of an interrupted run of this config. They are "
                    "kept until this run ends; to use them, stop it and add --resume",
                    folder.string()));
  }
  try {
    return output.write(*source, &journal);
  } catch (...) {
    if (journal.worth_keeping())
      tell("mpesim: the finished points are kept; to go on, add --resume\n");
    throw;
  }
}

}  // namespace

Status run_command(const Arguments& arguments) {
  return run_experiment(experiment_of(arguments), arguments);
}

Status run_experiment(const Experiment& experiment, const Arguments& arguments) {
  if (arguments.resume && !arguments.out)
    throw BadInput("--resume: add --out DIR, with the folder of the run to go on with");
  experiment.check_runnable(options_of(arguments).each_run);
  warn_about(experiment);
  ResultsOutput output(experiment, experiment.columns(), arguments);
  if (arguments.waveform && experiment.points() > 1)
    throw BadInput("--waveform: it is of one point; use `mpesim explain` with --point N");
  write_any_waveform(experiment, 0, arguments);
  std::optional<Manifest> manifest;
  if (arguments.out || arguments.dask)
    manifest.emplace(experiment, arguments.plugins, arguments.plugin_contents.imports,
                     arguments.shard);
  if (arguments.out) return run_into_folder(experiment, arguments, *manifest, output);
  return output.write(*source_for(experiment, arguments, manifest));
}

Status merge_command(const Arguments& arguments) {
  if (!arguments.out) throw BadInput("--out is missing; add --out DIR, for the joined results");
  Shards shards(arguments.operands);
  for (const std::string& folder : arguments.operands) {
    std::error_code is_new;
    if (std::filesystem::equivalent(folder, *arguments.out, is_new))
      throw BadInput(fmt::format("--out: {} is one of the shards; give another folder", folder));
  }
  const Experiment experiment(
      host_catalogue(), read_study(host_catalogue().keys(), saved_config(shards.first_folder())),
      Config::Check::nothing);
  Columns columns = saved_columns(shards.first_folder());  // A later release may have more.
  const Columns& known = experiment.columns();
  for (Column& column : columns) {
    if (const auto place = find_column(known, column.name)) column = known[*place];
  }
  ResultsOutput output(experiment, columns, arguments);
  output.open_folder({experiment, columns, shards.first_folder(), shards.first_run()});
  return output.write(shards);
}

Status batch_command(const Arguments& arguments) {
  end_with_parent();
  if (read_run(*arguments.operand)["mpesim_version"] != MPESIM_VERSION)
    throw BadInput("this machine has mpesim " MPESIM_VERSION "; install one version everywhere");
  const Experiment experiment = experiment_of(arguments, Config::Check::nothing);
  experiment.check_runnable({});
  const Json order = Json::parse(std::cin);
  RunOptions options = options_of(arguments);
  options.jobs = 1;
  options.each_run.details = order.at("annexes");  // As released, for clients and workers alike.
  for (const std::uint64_t index : order.at("points"))
    prepare_backends(experiment, index, index + 1, 1);
  LocalWorkers workers(experiment, options);
  for (const std::uint64_t index : order.at("points")) workers.request(index);
  for (std::size_t left = order["points"].size(); left > 0;) {
    for (const FinishedPoint& point : workers.collect()) {
      show(point.line());
      --left;
    }
  }
  return Status::done;
}

}  // namespace mpesim
