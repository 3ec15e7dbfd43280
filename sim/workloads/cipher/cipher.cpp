#include "sim/workloads/cipher/cipher.h"

#include "models/workload/cipher/cipher_workload.h"
#include "sim/experiment/run_explanation.h"
#include "sim/experiment/workload_kind.h"
#include "sim/results/tables/writers.h"
#include "sim/workloads/common/core_figures.h"
#include "sim/workloads/common/tuning.h"

namespace mpesim {
namespace {

bool names_rsa(const Config& config) { return config.gives("cipher.algorithm", "rsa"); }

void add_cipher_columns(const Config& config, Columns& columns) {
  if (const auto chunk = find_column(columns, "cipher.chunk"); chunk && names_rsa(config))
    columns[*chunk].unit.clear();  // It counts messages.

  const bool rekeys = config.mentions("cipher.rekey.every");
  columns.insert(
      columns.end(),
      {headline({"time_ms", "Time", "ms"}),
       {"throughput_bytes_per_s", "Throughput", "bytes/s"},
       headline({"threads", "Threads", ""}),
       {"chunks", "Chunks", ""},
       {"moved_bytes", "Data moved", "bytes"},
       {"rekeys", "New keys", ""},
       {"rekeys_skipped", "New keys skipped", ""},
       headline({"broadcast_mean_cycles", "Mean broadcast latency", "cycles"}, rekeys),
       headline({"broadcast_p99_cycles", "p99 broadcast latency", "cycles"}, rekeys),
       headline({"broadcast_worst_cycles", "Worst broadcast latency", "cycles"}, rekeys)});
  add_utilisation_columns(columns);
}

void report_cipher(Run& run, const CipherReport& report) {
  std::uint64_t chunks = 0;
  for (const ThreadShare& share : report.threads) chunks += share.chunks;
  run.report("time_ms", in_ms(run.point(), as_real(run.verdict().cycles)));
  run.report("throughput_bytes_per_s", per_second(run, cipher_job_of(run.point()).work().value));
  run.report("threads", report.threads.size());
  run.report("chunks", chunks);
  run.report("moved_bytes", total_of(run.verdict().nodes).transmit.bytes.value);
  report_utilisation(run);

  run.report("rekeys", report.rekeys.count);
  run.report("rekeys_skipped", report.skipped_rekeys);
  if (report.rekeys.count == 0) return;
  run.report("broadcast_mean_cycles", to_ten_digits(report.rekeys.mean));
  run.report("broadcast_p99_cycles", report.rekeys.p99.value);
  run.report("broadcast_worst_cycles", report.rekeys.worst.value);
}

Json shares_json(const CipherReport& report) {
  Json shares = Json::array();
  for (const ThreadShare& share : report.threads) {
    shares.push_back({{"thread", shares.size()},
                      {"node", share.node.value},
                      {"chunks", share.chunks},
                      {"bytes", share.bytes.value},
                      {"done_cycle", share.done.value}});
  }
  return shares;
}

void run_cipher(Run& run) {
  const auto& cipher = run.point().settings.of<CipherSettings>();
  CipherWorkload workload(cipher.job, tuning_environment(run));
  if (!run.simulate(&workload)) return;

  const CipherReport report = workload.report();
  report_cipher(run, report);
  if (run.is_explained()) {
    run.explanation()["shares"] = shares_json(report);
  } else if (cipher.output) {
    cipher.output->files->write(cipher.output->path, [&](const Sink& sink) {
      const ConstByteSpan bytes = workload.output();
      sink({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    });
  }
}

std::string explain_cipher(const Json& explanation) {
  if (!explanation.contains("shares")) return {};
  const std::string timers =
      explanation["rekeys"] > 0
          ? "A timer starts each new key. If the path runs through one, all before it is waiting.\n"
          : "";
  return timers + "\nThreads:\n" + objects_table(explanation["shares"]);
}

Names cipher_caveats(const Config& config) {
  Names notes;
  const bool encrypts =
      config.gives("cipher.direction", "encrypt") || !config.gives("cipher.direction", "decrypt");
  if (encrypts && config.gives("cipher.mode", "cbc")) {
    notes.emplace_back(
        "CBC encryption cannot be split, since each block needs the one before, so it runs on one\n"
        "thread. CBC decryption, CTR and ECB can use them all.");
  }
  if (config.mentions("cipher.output")) {
    notes.emplace_back("mpesim is a simulator, and no tool for protecting data.");
  }
  return notes;
}

/// A saved config withholds the key, but the length of RSA's decides its blocks.
std::string rsa_key_length(const Config& config) {
  if (!config.mentions("cipher.key") || !names_rsa(config)) return {};
  return std::to_string(cipher_job_of(config.point(0)).scheme.rsa_bits);
}

}  // namespace

extern const WorkloadKind cipher_workload{.name = "cipher",
                                          .section = cipher_section,
                                          .add_columns = add_cipher_columns,
                                          .run = run_cipher,
                                          .explain = explain_cipher,
                                          .caveats = cipher_caveats,
                                          .unsaved_settings = rsa_key_length};

}  // namespace mpesim
