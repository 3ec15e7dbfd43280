#pragma once

#include <memory>
#include <vector>

#include "models/cipher/transformer.h"
#include "models/workload/cipher/chunk_endpoints.h"
#include "models/workload/cipher/cipher_job.h"
#include "models/workload/cipher/key_broadcasts.h"
#include "models/workload/team/team_workload.h"

namespace mpesim {

/// Runs a cipher job: the root's serial work, the key's broadcast, and then every thread's chunks.
/// A thread has one chunk at a time, and its result asks for the next. Making this moves no bytes,
/// so limits can be checked with it.
class CipherWorkload final : public TeamWorkload {
 public:
  /// A key that falls due behind this many is skipped, or the chunks would never get through.
  static constexpr std::size_t most_keys_under_way = 16;

  CipherWorkload(CipherJob job, Environment environment);

  Bytes memory_of(NodeId node) const override { return memory_sizes_[node.value]; }
  std::optional<std::string> fault() const override;

  CipherReport report() const;

  /// The gathered result of a run with data. It lasts until the platform loads another.
  ConstByteSpan output() const;

 private:
  enum class Phase : std::uint8_t { serial, keying, working, done };

  struct Worker {
    ThreadShare share;
    Chunk rest;     // Assigned, but not yet begun.
    Chunk current;  // No longer than one message, if it travels.
    Bytes slot;     // Where it lies on a remote node, with its lead.
  };

  void begin() override;
  void ended(const ThreadWork& work) override;
  void completed(NodeId node, const Operation& operation) override;
  void act() override;
  bool finished() const override { return phase_ == Phase::done && keys_.under_way() == 0; }

  void load_text();
  void start_workers();
  void start_next_chunk(int thread);
  void compute(int thread);
  void transform(const Worker& worker);
  void rekey();

  RootEndpoint root_endpoint() const;
  ThreadEndpoint endpoint_of(int thread) const;
  bool is_remote(const Worker& worker) const;
  bool has_data() const { return environment_.machine.data; }
  ConstByteSpan input() const { return job_.input.value_or(seeded_input_); }
  Extent extent_of(Chunk chunk) const;
  Chunk first_message_of(Chunk chunk) const;

  CipherJob job_;
  Environment environment_;
  std::vector<ThreadPlacement> placements_;
  ChunkScheduler scheduler_;
  KeyBroadcasts keys_;
  std::vector<Worker> workers_;

  // Every memory starts with room for a secret. The root's goes on with the IV, the text and, where
  // results would overwrite the leads of other chunks, the results apart.
  Bytes text_at_;
  Bytes results_at_;
  std::vector<Bytes> memory_sizes_;

  Buffer secret_;
  Buffer seeded_input_;
  std::vector<std::unique_ptr<Transformer>> transformers_;  // Of each node that holds the key.

  Phase phase_ = Phase::serial;
  std::size_t unfinished_ = 0;  // The completion counter.
  std::size_t first_rekey_ = 0;
  Cycles rekey_due_ = Cycles::max();
  std::uint64_t skipped_rekeys_ = 0;
};

}  // namespace mpesim
