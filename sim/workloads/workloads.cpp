#include "sim/workloads/workloads.h"

namespace mpesim {

// Each is defined in the folder of its name.
extern const WorkloadKind broadcast_workload, collective_workload, program_workload,
    cipher_workload, packets_workload, mpi_workload, traffic_workload;

std::vector<WorkloadKind> builtin_workloads() {
  return {broadcast_workload, collective_workload, program_workload, cipher_workload,
          packets_workload,   mpi_workload,        traffic_workload};
}

}  // namespace mpesim
