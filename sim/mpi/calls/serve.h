// What every MPI function does around its own work.

#pragma once

#include <string_view>

#include "sim/mpi/library/process.h"

namespace mpesim::mpi {

Process& calling_process(const char* call);
[[noreturn]] void refuse_thread(const char* call);

/// Gives it to the communicator's error handler, and returns its class if that returns.
int handle(Process& process, const Error& error);

/// Leaves MPI_ERROR as it is, as all calls do that complete one request.
void give_status(MPI_Status* status, const MPI_Status& value);
void give_text(char* room, int* length, std::string_view text, std::size_t most);

/// Call it straight from the MPI function, whose name and caller it takes.
template <class Work>
int serve_at_any_time(const Work& work, const char* name = __builtin_FUNCTION(),
                      const void* caller = __builtin_return_address(0)) {
  Process& process = calling_process(name);
  if (!Process::is_main_thread) refuse_thread(name);
  const Process::Call call(process, {name, caller});
  Error failure;
  try {
    work(process);
    return MPI_SUCCESS;
  } catch (const Error& error) {
    failure = error;
  } catch (const std::bad_alloc&) {
    failure = {MPI_ERR_NO_MEM, "the host ran out of memory"};
  } catch (const std::exception& error) {
    failure = {MPI_ERR_INTERN, error.what()};
  }
  return handle(process, failure);
}

/// The same, for one that must come between MPI_Init and MPI_Finalize.
template <class Work>
int serve(const Work& work, const char* name = __builtin_FUNCTION(),
          const void* caller = __builtin_return_address(0)) {
  const auto checked = [&](Process& process) {
    if (process.stage == Process::Stage::started) refuse(MPI_ERR_OTHER, "it comes before MPI_Init");
    if (process.stage == Process::Stage::finalized)
      refuse(MPI_ERR_OTHER, "it comes after MPI_Finalize");
    work(process);
  };
  return serve_at_any_time(checked, name, caller);
}

/// `make` gives a request, which the call starts and waits for.
template <class Make>
int serve_blocking(const Make& make, MPI_Status* status = MPI_STATUS_IGNORE,
                   const char* name = __builtin_FUNCTION(),
                   const void* caller = __builtin_return_address(0)) {
  const auto work = [&](Process& it) { give_status(status, it.carry_out(make(it))); };
  return serve(work, name, caller);
}

/// `make` gives a request, which the call starts and hands to the program.
template <class Make>
int serve_immediate(const Make& make, MPI_Request* handle, const char* name = __builtin_FUNCTION(),
                    const void* caller = __builtin_return_address(0)) {
  const auto work = [&](Process& process) {
    const RequestPointer request = make(process);
    process.start(request);
    *handle = process.objects.requests.add(request);
  };
  return serve(work, name, caller);
}

}  // namespace mpesim::mpi
