#pragma once

#include <optional>

#include "models/workload/cipher/cipher_job.h"
#include "sim/config/keys/key.h"

namespace mpesim {

/// A file of which results keep the path, and no copy.
struct DataFile {
  Files* files = nullptr;
  Path path;
};

struct CipherSettings {
  CipherJob job;
  std::optional<DataFile> input;
  std::optional<DataFile> output;

  // These mean one thing for RSA and another for the block ciphers.
  std::uint64_t messages = 0;
  std::optional<double> cycles_per_byte;
  std::optional<double> cycles_per_message;
  std::optional<std::uint64_t> chunk;

  bool key_withheld = false;  ///< The config is from a results folder, which keeps no key.
};

inline const CipherJob& cipher_job_of(const Point& point) {
  return point.settings.of<CipherSettings>().job;
}

/// Whether the job may be shared among several threads.
bool is_parallel(const CipherJob& job);

Section cipher_section();

/// Refuses a cipher job that cannot be run, and fills in what follows from its keys.
void complete_cipher(Point& point);

}  // namespace mpesim
