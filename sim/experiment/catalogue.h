#pragma once

#include <vector>

#include "sim/config/keys/key_table.h"
#include "sim/experiment/backend.h"
#include "sim/experiment/workload_kind.h"

namespace mpesim {

/// The workloads and back ends that a program offers, and the keys that follow from them.
class Catalogue {
 public:
  /// The first back end is the default.
  Catalogue(std::vector<WorkloadKind> workloads, std::vector<BackendKind> backends);

  const std::vector<WorkloadKind>& workloads() const { return workloads_; }
  const std::vector<BackendKind>& backends() const { return backends_; }
  const KeyTable& keys() const { return keys_; }

 private:
  std::vector<Section> sections() const;
  Section model_section() const;

  std::vector<WorkloadKind> workloads_;
  std::vector<BackendKind> backends_;
  KeyTable keys_;
};

}  // namespace mpesim
