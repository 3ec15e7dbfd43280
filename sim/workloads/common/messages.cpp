#include "sim/workloads/common/messages.h"

#include "models/workload/program_workload.h"
#include "sim/experiment/run_explanation.h"
#include "sim/workloads/common/deadlock_cure.h"
#include "sim/workloads/common/tuning.h"

namespace mpesim {

void add_message_columns(const Config& /*config*/, Columns& columns) {
  add_unlisted(columns, {{"transfers", "Transfers", ""},
                         {"moved_bytes", "Data moved", "bytes"},
                         {"busy_cycles", "Ports busy", "cycles"},
                         {"waiting_cycles", "Ports waiting", "cycles"}});
}

namespace {

void seek_cure(Run& run, const Program& program) {
  Point other = run.point();
  run.advise(cure_for(run.verdict(), run.point().machine.engine, [&](const EngineSettings& engine) {
    Environment environment = tuning_environment(run);
    environment.machine.engine = other.machine.engine = engine;
    ProgramWorkload workload(program, std::move(environment));
    return run.backend().simulate(other, &workload, nullptr);
  }));
}

}  // namespace

void run_program(Run& run, const Program& program) {
  ProgramWorkload workload(program, tuning_environment(run));
  run.simulate(&workload);
  if (run.verdict().outcome == Outcome::deadlock) seek_cure(run, program);
  report_messages(run);
}

void report_messages(Run& run) {
  const NodeUsage total = total_of(run.verdict().nodes);
  run.report("transfers", total.transmit.transfers);
  run.report("moved_bytes", total.transmit.bytes.value);
  run.report("busy_cycles", (total.transmit.busy + total.receive.busy).value);
  run.report("waiting_cycles", (total.transmit.waiting + total.receive.waiting).value);
}

}  // namespace mpesim
