#include <fmt/core.h>

#include "models/cipher/rsa.h"
#include "models/cipher/text.h"
#include "models/workload/cipher/cipher_workload.h"
#include "sim/config/machine/cores.h"
#include "sim/workloads/cipher/cipher.h"
#include "sim/workloads/common/calls.h"

namespace mpesim {
namespace {

/// Turns what `action` finds wrong into a refusal of `key`.
template <class Action>
void blaming(const Point& point, std::string_view key, const Action& action) {
  try {
    action();
  } catch (const BadCipherInput& error) {
    point.refuse(key, error.what());
  } catch (const BadInput& error) {
    point.refuse(key,
                 fmt::format("{}; a path in a config is relative to the config", error.what()));
  }
}

void settle_mode(const Point& point, CipherSettings& cipher) {
  Scheme& scheme = cipher.job.scheme;
  if (scheme.cipher->is_rsa() || (!scheme.cipher->has_ctr() && !point.has("cipher.mode"))) {
    scheme.mode = Mode::ecb;
  }
  if (scheme.mode == Mode::ctr && !scheme.cipher->has_ctr()) {
    point.refuse("cipher.mode",
                 fmt::format("OpenSSL has no ctr for {}; use ecb or cbc", scheme.cipher->name));
  }
}

void check_length(const Point& point, std::string_view key, const Buffer& given, Bytes wanted) {
  if (given.empty() || wanted == Bytes{} || given.size() == wanted.value) return;
  point.refuse(key, fmt::format("{} takes {} hex digits here, but there are {}",
                                cipher_job_of(point).scheme.cipher->name, 2 * wanted.value,
                                2 * given.size()));
}

void settle_secret(const Point& point, CipherSettings& cipher) {
  CipherJob& job = cipher.job;
  if (cipher.key_withheld) {
    point.refuse("cipher.key", "results never keep a key; give it again with --set cipher.key=HEX");
  }
  if (job.scheme.cipher->is_rsa() && !job.key.empty()) {
    blaming(point, "cipher.key",
            [&] { job.key = rsa_key_from_der(job.key, job.scheme.direction); });
    job.scheme.rsa_bits = static_cast<int>(job.key.size() / 2 * 8);
  }
  check_length(point, "cipher.key", job.key, job.scheme.key());
  check_length(point, "cipher.iv", job.iv, job.scheme.iv());
}

/// Returns the key that gives the text.
std::string_view settle_text(const Point& point, CipherSettings& cipher) {
  CipherJob& job = cipher.job;
  const Scheme& scheme = job.scheme;
  const bool counts_messages = scheme.cipher->is_rsa() && point.has("cipher.messages");
  const std::string_view seeded = counts_messages ? "cipher.messages" : "cipher.size";
  if (cipher.input) {
    if (point.has(seeded)) point.refuse(seeded, "it takes the place of `input`; remove one");
    blaming(point, "cipher.input", [&] {
      job.input = cipher.input->files->map(cipher.input->path);
      if (!point.machine.data) return;
      check_input(scheme, secret_from(scheme, job.key, job.iv, point.machine.seed), *job.input);
    });
    return "cipher.input";
  }
  if (!point.has(seeded)) {
    point.refuse(seeded, fmt::format("there is no text; give `input`, or `{}` for a seeded one",
                                     scheme.cipher->is_rsa() ? "messages" : "size"));
  }
  if (counts_messages) job.size = scheme.block() * cipher.messages;
  if (scheme.mode != Mode::ctr && !scheme.pads() && job.size.value % scheme.block().value != 0) {
    point.refuse(seeded,
                 fmt::format("without padding, {} takes whole blocks; use a multiple of {} bytes",
                             scheme.cipher->name, scheme.block().value));
  }
  return seeded;
}

void check_output(const Point& point, const CipherSettings& cipher) {
  const auto refuse = [&](std::string_view why) { point.refuse("cipher.output", why); };
  if (!point.machine.data) refuse("with `data: false` there are no bytes to write; remove one");
  if (cipher.job.key.empty()) refuse("nobody could read it without the key; add `cipher.key`");
  if (cipher.job.iv.empty() && cipher.job.scheme.iv() != Bytes{}) {
    refuse("nobody could read it without the IV; add `cipher.iv`");
  }
  const auto& [files, path] = *cipher.output;
  if (const auto why = files->why_unwritable(path)) refuse(*why);
  if (cipher.input && files->are_same(path, cipher.input->path)) {
    refuse("it is the input, which would be lost; name another file");
  }
  if (files->are_same(path, point.origin->config.source->name)) {
    refuse("it is this config, which would be lost; name another file");
  }
}

void settle_work(const Point& point, CipherSettings& cipher) {
  CipherJob& job = cipher.job;
  const Cipher& kind = *job.scheme.cipher;
  const Bytes block = job.scheme.block();
  job.costs.per_byte = kind.is_rsa() ? cipher.cycles_per_message.value_or(kind.cycles) /
                                           static_cast<double>(block.value)
                                     : cipher.cycles_per_byte.value_or(kind.cycles);
  if (cipher.chunk) {
    job.sharing.chunk = kind.is_rsa() ? *cipher.chunk : words_in(Bytes{*cipher.chunk}, block);
  }
  if (const int available = hardware_threads(job.cores); job.threads > available) {
    point.refuse("cipher.threads",
                 fmt::format("the cores have {}; lower this, or raise `nodes` or `cores.threads`",
                             counted(available, "hardware thread")));
  }
  if (job.sharing.partition != Partition::weighted) return;
  const int threads = is_parallel(job) ? job.threads.value_or(hardware_threads(job.cores)) : 1;
  if (std::cmp_not_equal(job.sharing.weights.size(), threads)) {
    point.refuse("cipher.partition", fmt::format("it has {}, but the job has {}; give one for each",
                                                 counted(job.sharing.weights.size(), "weight"),
                                                 counted(threads, "thread")));
  }
}

void settle_demands(Point& point, const CipherJob& job) {
  const Demands of_key =
      check_call(point, {.algorithm = job.key_broadcast, .size = job.scheme.secret()},
                 [&](std::string_view /*key*/, const std::string& why) {
                   point.refuse("cipher.rekey.algorithm", why);
                 });
  const bool spans_nodes = is_parallel(job) && job.cores.size() > 1;
  if (spans_nodes && (job.distributed || job.rekey_every)) point.demands.include(of_key);
  point.demands.transfers |= spans_nodes && job.distributed;
  const Partition partition = job.sharing.partition;
  if (partition == Partition::cache || partition == Partition::aggregate) weigh_caches(point);
}

Bytes memory_for(const Point& point) {
  const CipherWorkload workload(cipher_job_of(point), {point.machine});
  Bytes total;
  for (NodeId node; point.has_node(node); ++node.value) total += workload.memory_of(node);
  return total;
}

}  // namespace

bool is_parallel(const CipherJob& job) {
  return job.scheme.can_split() && job.threads.value_or(hardware_threads(job.cores)) > 1;
}

void complete_cipher(Point& point) {
  CipherSettings& cipher = point.settings.of<CipherSettings>();
  CipherJob& job = cipher.job;
  point.require("cipher.algorithm");
  job.cores = resolve_cores(point, {.clock_hz = point.machine.clock_hz});
  settle_mode(point, cipher);
  settle_secret(point, cipher);
  if (cipher.output) check_output(point, cipher);
  const std::string_view text = settle_text(point, cipher);
  settle_work(point, cipher);
  settle_demands(point, job);
  if (point.machine.data) claim_memory(point, memory_for(point), text);
}

}  // namespace mpesim
