#include "models/workload/cipher/cipher_workload.h"

#include <algorithm>
#include <utility>

#include "models/cipher/text.h"

namespace mpesim {
namespace {

constexpr int serial_work = -1;

std::vector<ThreadPlacement> placements_of(const CipherJob& job) {
  const int available = job.scheme.can_split() ? hardware_threads(job.cores) : 1;
  const int allowed = std::min(available, job.threads.value_or(available));
  return place_threads(job.cores, job.sharing.threads_for(job.blocks(), allowed));
}

}  // namespace

CipherWorkload::CipherWorkload(CipherJob job, Environment environment)
    : TeamWorkload(job.cores, environment.machine.clock_hz),
      job_(std::move(job)),
      environment_(std::move(environment)),
      placements_(placements_of(job_)),
      scheduler_(job_.sharing, job_.blocks(), placements_),
      keys_(job_.key_broadcast, job_.scheme.secret(),
            static_cast<int>(std::min(placements_.size(), job_.cores.size())), environment_),
      text_at_(job_.scheme.secret() + job_.scheme.lead()),
      results_at_(text_at_ + (job_.scheme.mode == Mode::cbc && job_.scheme.can_split() ? job_.work()
                                                                                       : Bytes{})),
      memory_sizes_(job_.cores.size(), job_.scheme.secret()) {
  memory_sizes_.front() = results_at_ + job_.work();
  for (int thread = 0; const ThreadPlacement& placement : placements_) {
    Bytes& used = memory_sizes_[placement.node.value];
    workers_.push_back(
        {.share = {placement.node}, .rest = scheduler_.next_for(thread++), .slot = used});
    if (!is_remote(workers_.back())) continue;
    used += job_.scheme.lead() + extent_of(first_message_of(workers_.back().rest)).size;
  }
}

void CipherWorkload::begin() {
  for (NodeId node; node.value < keys_.nodes(); ++node.value) keys_.join(core(node), memory(node));
  if (has_data()) load_text();

  const CipherCosts& costs = job_.costs;
  const auto bytes = static_cast<double>(job_.work().value);
  double cycles = costs.startup + costs.serial_fraction * costs.per_byte * bytes;
  if (workers_.size() > 1) {
    cycles +=
        costs.per_thread * static_cast<double>(workers_.size()) + costs.split_per_byte * bytes;
  }
  threads().start({cipher_root, cycles, serial_work});
}

void CipherWorkload::load_text() {
  const Scheme& scheme = job_.scheme;
  secret_ = secret_from(scheme, job_.key, job_.iv, environment_.seed);
  if (!job_.input) seeded_input_ = seeded_input(scheme, secret_, job_.size, environment_.seed);
  std::ranges::copy(ByteSpan(secret_).last(scheme.lead().value),
                    memory(cipher_root).subspan(scheme.secret().value).begin());
  copy_and_pad(input(), slice(memory(cipher_root), {text_at_, job_.work()}));
  transformers_.push_back(make_transformer(scheme, secret_));
}

void CipherWorkload::ended(const ThreadWork& work) {
  if (work.owner == serial_work) {
    phase_ = Phase::keying;
    if (job_.distributed && keys_.nodes() > 1) {
      keys_.send(secret_);
    } else {
      start_workers();
    }
    return;
  }
  const Worker& worker = workers_[work.owner];
  if (has_data()) transform(worker);
  if (is_remote(worker)) {
    const Extent part = extent_of(worker.current);
    endpoint_of(work.owner).send_result(part.size);
    root_endpoint().receive_result(work.owner, work.node, part);
  } else {
    start_next_chunk(work.owner);
  }
}

void CipherWorkload::completed(NodeId node, const Operation& operation) {
  if (operation.id == CallQueue::id) {
    keys_.completed(node, operation);
  } else if (operation.code == Opcode::recv && node == cipher_root) {
    start_next_chunk(operation.tag);
  } else if (operation.code == Opcode::recv) {
    compute(operation.tag);
  }
}

void CipherWorkload::act() {
  if (phase_ == Phase::keying && keys_.under_way() == 0) {
    for (NodeId node{1}; has_data() && node.value < keys_.nodes(); ++node.value) {
      transformers_.push_back(
          make_transformer(job_.scheme, memory(node).first(job_.scheme.secret().value)));
    }
    start_workers();
  }
  if (phase_ == Phase::working && now() == rekey_due_) rekey();
}

void CipherWorkload::start_workers() {
  phase_ = Phase::working;
  unfinished_ = workers_.size();
  for (int thread = 0; std::cmp_less(thread, workers_.size()); ++thread) start_next_chunk(thread);

  first_rekey_ = keys_.latencies().size();
  if (job_.rekey_every && keys_.nodes() > 1) act_at(rekey_due_ = now() + *job_.rekey_every);
}

void CipherWorkload::start_next_chunk(int thread) {
  Worker& worker = workers_[thread];
  if (!worker.current.empty()) {
    worker.share.bytes += extent_of(worker.current).size;
    worker.share.done = now();
    if (worker.rest.empty()) worker.rest = scheduler_.next_for(thread);
  }
  if (worker.rest.empty()) {
    if (--unfinished_ == 0) phase_ = Phase::done;
    return;
  }

  ++worker.share.chunks;
  worker.current = is_remote(worker) ? first_message_of(worker.rest) : worker.rest;
  worker.rest.first += worker.current.blocks;
  worker.rest.blocks -= worker.current.blocks;
  if (is_remote(worker)) {
    const Extent part = extent_of(worker.current);
    // The receive is armed just as the request arrives, so it might as well have been waiting.
    root_endpoint().send_chunk(thread, worker.share.node, part);
    endpoint_of(thread).receive_chunk(part.size);
  } else {
    compute(thread);
  }
}

void CipherWorkload::compute(int thread) {
  const Worker& worker = workers_[thread];
  const CipherCosts& costs = job_.costs;
  const auto bytes = static_cast<double>(extent_of(worker.current).size.value);
  const double fetch = job_.sharing.has_queue() ? costs.dispatch : 0;
  threads().start(
      {worker.share.node, fetch + (1 - costs.serial_fraction) * costs.per_byte * bytes, thread});
}

void CipherWorkload::transform(const Worker& worker) {
  const Extent part = extent_of(worker.current);
  const Bytes lead = job_.scheme.lead();
  const bool remote = is_remote(worker);
  const NodeId holder = remote ? worker.share.node : cipher_root;
  const Bytes in = remote ? worker.slot + lead : text_at_ + part.offset;
  const Bytes out = remote ? in : results_at_ + part.offset;
  const ByteSpan bytes = memory(holder);
  transformers_[holder.value]->transform(worker.current.first, slice(bytes, {in - lead, lead}),
                                         slice(bytes, {in, part.size}),
                                         slice(bytes, {out, part.size}));
}

RootEndpoint CipherWorkload::root_endpoint() const {
  return {core(cipher_root), text_at_, results_at_, job_.scheme.lead()};
}

ThreadEndpoint CipherWorkload::endpoint_of(int thread) const {
  const Worker& worker = workers_[thread];
  return {core(worker.share.node), thread, worker.slot, job_.scheme.lead()};
}

// The new keys are for later jobs. This one keeps its own, so its output does not depend on timing.
void CipherWorkload::rekey() {
  if (keys_.under_way() < most_keys_under_way) {
    Buffer key(secret_.size());
    fill_pattern(key, environment_.seed, now().value);
    keys_.send(key);
  } else {
    ++skipped_rekeys_;
  }
  act_at(rekey_due_ += *job_.rekey_every);
}

bool CipherWorkload::is_remote(const Worker& worker) const {
  return job_.distributed && worker.share.node != cipher_root;
}

Extent CipherWorkload::extent_of(Chunk chunk) const {
  const Bytes offset = job_.scheme.block() * chunk.first;
  return {offset,
          std::min(job_.scheme.block() * chunk.blocks, saturating_sub(job_.work(), offset))};
}

Chunk CipherWorkload::first_message_of(Chunk chunk) const {
  const std::uint64_t most = (max_message - job_.scheme.lead()).value / job_.scheme.block().value;
  return {chunk.first, std::min(chunk.blocks, most)};
}

ConstByteSpan CipherWorkload::output() const {
  const ConstByteSpan results = slice(memory(cipher_root), {results_at_, job_.work()});
  return job_.scheme.pads() && !job_.scheme.encrypts() ? unpadded(results) : results;
}

std::optional<std::string> CipherWorkload::fault() const {
  if (keys_.fault()) return keys_.fault();
  if (!has_data() || matches_serial_pass(job_.scheme, secret_, input(), output())) {
    return std::nullopt;
  }
  return "the gathered output differs from what one serial pass gives";
}

CipherReport CipherWorkload::report() const {
  CipherReport report{.skipped_rekeys = skipped_rekeys_};
  for (const Worker& worker : workers_) report.threads.push_back(worker.share);
  const std::vector<Cycles>& all = keys_.latencies();
  report.rekeys =
      LatencyFigures::of({all.begin() + static_cast<std::ptrdiff_t>(first_rekey_), all.end()});
  return report;
}

}  // namespace mpesim
