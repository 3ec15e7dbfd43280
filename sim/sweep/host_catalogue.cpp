#include "sim/sweep/host_catalogue.h"

#include "sim/backends/rtl/rtl.h"
#include "sim/backends/tlm/tlm.h"
#include "sim/workloads/workloads.h"

namespace mpesim {

const Catalogue& host_catalogue() {
  static const Catalogue catalogue(builtin_workloads(), {tlm_backend, rtl_backend});
  return catalogue;
}

}  // namespace mpesim
