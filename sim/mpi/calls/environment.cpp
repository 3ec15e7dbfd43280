#include <algorithm>
#include <cstdlib>

#include "sim/mpi/calls/attributes.h"
#include "sim/mpi/calls/serve.h"
#include "sim/mpi/library/transfers.h"

namespace mpesim::mpi {
namespace {

void initialize(Process& process, int thread_level) {
  if (process.stage != Process::Stage::started) refuse(MPI_ERR_OTHER, "it has done so before");
  process.stage = Process::Stage::initialized;
  process.thread_level = std::min(thread_level, MPI_THREAD_FUNNELED);
}

/// The program may free its buffers next, so its engine must be done with them.
void finish_requests(Process& process) {
  process.catch_up();
  const std::vector<RequestPointer> unfinished = process.under_way();
  for (const RequestPointer& request : unfinished) {
    if (!request || request->is_done) continue;
    if (!request->is_freed) request->cancel();
    process.wait_until_done(*request);
    if (!request->is_freed) ++process.world.abandoned_requests;
  }
}

}  // namespace

void refuse_unsupported(const char* name, const void* caller) {
  Process& process = calling_process(name);
  const Process::Call call(process, {name, caller});
  process.catch_up();
  process.fail(Outcome::crashed, fmt::format("calls {}{}, which mpesim does not implement", name,
                                             process.world.executable.line_of(caller)));
}

extern "C" {

int MPI_Init(int* /*argc*/, char*** /*argv*/) {
  return serve_at_any_time([](Process& self) { initialize(self, MPI_THREAD_SINGLE); });
}

int MPI_Init_thread(int* /*argc*/, char*** /*argv*/, int required, int* provided) {
  return serve_at_any_time([&](Process& self) {
    initialize(self, required);
    *provided = self.thread_level;
  });
}

int MPI_Finalize() {
  return serve([](Process& self) {
    delete_attributes(*self.objects.communicators[MPI_COMM_SELF]);
    delete_attributes(*self.objects.communicators[MPI_COMM_WORLD]);
    finish_requests(self);
    self.stage = Process::Stage::finalized;
  });
}

int MPI_Abort(MPI_Comm /*comm*/, int code) {
  return serve_at_any_time([&](Process& self) {
    self.catch_up();
    self.fail(Outcome::crashed,
              fmt::format("calls MPI_Abort{} with the code {}",
                          self.world.executable.line_of(self.site().address), code),
              code & 0xFF);
  });
}

int MPI_Initialized(int* flag) {
  return serve_at_any_time(
      [&](Process& self) { *flag = int(self.stage != Process::Stage::started); });
}

int MPI_Finalized(int* flag) {
  return serve_at_any_time(
      [&](Process& self) { *flag = int(self.stage == Process::Stage::finalized); });
}

int MPI_Query_thread(int* provided) {
  return serve([&](Process& self) { *provided = self.thread_level; });
}

int MPI_Is_thread_main(int* flag) {
  *flag = int(Process::is_main_thread);
  return MPI_SUCCESS;
}

double MPI_Wtime() {
  double seconds = 0;
  if (Process& process = calling_process(__func__); !Process::is_main_thread)
    return static_cast<double>(process.now().value) / process.world.machine().clock_hz;
  serve_at_any_time([&](Process& self) {
    seconds = static_cast<double>(self.read_clock().value) / self.world.machine().clock_hz;
  });
  return seconds;
}

double MPI_Wtick() { return 1 / calling_process(__func__).world.machine().clock_hz; }

int MPI_Get_version(int* version, int* subversion) {
  *version = MPI_VERSION;
  *subversion = MPI_SUBVERSION;
  return MPI_SUCCESS;
}

int MPI_Get_library_version(char* version, int* length) {
  give_text(version, length, "mpesim " MPESIM_VERSION, MPI_MAX_LIBRARY_VERSION_STRING);
  return MPI_SUCCESS;
}

int MPI_Get_processor_name(char* name, int* length) {
  return serve([&](Process& self) {
    give_text(name, length, fmt::format("node{}", self.node.value), MPI_MAX_PROCESSOR_NAME);
  });
}

int MPI_Alloc_mem(MPI_Aint size, MPI_Info /*info*/, void* pointer) {
  return serve([&](Process& /*self*/) {
    void* const memory = std::malloc(not_negative(size, "size"));
    if (memory == nullptr) throw std::bad_alloc();
    *static_cast<void**>(pointer) = memory;
  });
}

int MPI_Free_mem(void* memory) {
  return serve([&](Process& /*self*/) { std::free(memory); });
}

int MPI_Pcontrol(int /*level*/, ...) { return MPI_SUCCESS; }

}  // extern "C"
}  // namespace mpesim::mpi
