#include "sim/mpi/calls/serve.h"

#include <unistd.h>

#include "sim/system/console.h"

namespace mpesim::mpi {

Process& calling_process(const char* call) {
  if (Process* const process = Process::current()) return *process;
  tell("mpesim: {} was called outside any rank, as by a shared library's constructor\n", call);
  _exit(EXIT_FAILURE);
}

void refuse_thread(const char* call) {
  tell("mpesim: rank {} calls {} in a thread of its own, but only the main one may\n",
       Process::current()->node.value, call);
  _exit(EXIT_FAILURE);
}

int handle(Process& process, const Error& error) {
  int code = error.error_class;
  if (process.stage == Process::Stage::initialized) {
    Membership& communicator = process.communicator_of_call();
    if (const auto handler = communicator.error_handler) {
      MPI_Comm handle = communicator.handle;
      if (handler->function != nullptr) handler->function(&handle, &code);
      return error.error_class;
    }
  }
  const CallSite& site = process.site();
  process.catch_up();  // The others may have something to say first.
  process.fail(Outcome::corrupt,
               fmt::format("made a mistake in {}{}: {}", site.name,
                           process.world.executable.line_of(site.address), error.why));
}

void give_status(MPI_Status* status, const MPI_Status& value) {
  if (status == MPI_STATUS_IGNORE) return;
  const int error = status->MPI_ERROR;
  *status = value;
  status->MPI_ERROR = error;
}

void give_text(char* room, int* length, std::string_view text, std::size_t most) {
  const std::size_t given = text.copy(room, most - 1);
  room[given] = '\0';
  if (length != nullptr) *length = static_cast<int>(given);
}

}  // namespace mpesim::mpi
