#include "sim/mpi/launch/point.h"

#include <pthread.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <exception>

#include "sim/mpi/launch/deadlock.h"
#include "sim/mpi/launch/faults.h"
#include "sim/mpi/launch/output.h"
#include "sim/mpi/launch/report.h"
#include "sim/mpi/launch/tuner.h"
#include "sim/mpi/library/meeting.h"

namespace mpesim::mpi {
namespace {

/// The C library calls this in `exit`, and so in `errx` and the like. Each call uses it up.
void end_rank(int status, void* /*nothing*/) {
  Process* const process = Process::current();
  if (process == nullptr || !process->can_suspend()) return;
  on_exit(end_rank, nullptr);
  process->exit(status);
}

class RankTask final : public Task {
 public:
  explicit RankTask(Process& process) : process_(process) {}

  void advance(Processor& core) override { process_.advance(core); }
  void completed(const Operation& operation) override { process_.completed(operation); }
  bool finished() const override { return process_.has_ended(); }

 private:
  Process& process_;
};

/// The simulation has a stack of its own, so that a failure can leave it from anywhere.
class Job final : public Workload {
 public:
  Job(const Executable& executable, Run& run, Environment environment)
      : world(executable, run.point().settings.of<MpiSettings>(), std::move(environment)),
        simulation_(Bytes{8 << 20}, [this, &run] { simulate(run); }) {
    world.keeps_messages = run.wants_details();
    world.stop = [this](Failure why) {
      failure = std::move(why);
      simulation_.suspend();
    };
    for (NodeId node; run.point().has_node(node); ++node.value) processes.emplace_back(world, node);
  }

  void run() {
    Process::is_main_thread = true;
    pthread_atfork(nullptr, nullptr, [] { Process::is_main_thread = false; });
    on_exit(end_rank, nullptr);
    catch_faults(world);
    simulation_.resume();
    stop_catching_faults();
    Process::abandon();
  }

  Bytes memory_of(NodeId /*node*/) const override { return {}; }
  ByteSpan host_memory() const override { return node_memory(); }
  bool must_receive_all() const override { return false; }
  std::optional<std::string> fault() const override { return std::nullopt; }
  std::unique_ptr<Task> task_for(NodeId node, ByteSpan /*memory*/) override {
    return std::make_unique<RankTask>(processes[node.value]);
  }

  World world;
  std::deque<Process> processes;
  std::optional<Failure> failure;

 private:
  void simulate(Run& run) {
    try {
      run.simulate(this);
    } catch (const std::exception& error) {
      failure = {Outcome::crashed, error.what()};
    }
  }

  Coroutine simulation_;
};

int exit_status_of(const Job& job) {
  if (job.failure) return job.failure->exit_status;
  for (const Process& process : job.processes) {
    if (process.has_ended() && process.exit_status() != 0) return process.exit_status();
  }
  return 0;
}

}  // namespace

void run_point(const Executable& executable, Run& run, std::optional<int> output) {
  Tuner tuner(run);
  Environment environment = run.environment();
  environment.machine.data = false;  // A call is to make up no data, and to check none.
  environment.tune = [&tuner](const Call& call) { return tuner.tuned(call); };

  const ProgramStreams streams(output);
  Job& job = *new Job(executable, run, std::move(environment));  // Its coroutines must not unwind.
  job.run();
  if (!job.failure && !failed(run.verdict().outcome)) job.failure = skipped_collective(job.world);

  if (job.failure) {
    run.fail(job.failure->outcome, job.failure->why, job.failure->outcome != Outcome::limit);
  } else if (run.verdict().outcome == Outcome::deadlock) {
    run.fail(Outcome::deadlock, explain_deadlock(job.world, job.processes, run.verdict().cycles));
  } else if (!failed(run.verdict().outcome)) {
    report(run, job.world, job.processes);
  }
  if (!output && run.wants_details()) run.add_details(output_table, streams.kept());
  if (const int status = exit_status_of(job); status != 0) {
    run.add_details({exit_status_name}, std::to_string(status));
    if (run.is_explained()) run.explanation()[exit_status_name] = status;
  }
}

}  // namespace mpesim::mpi
