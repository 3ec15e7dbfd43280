#include <algorithm>
#include <span>
#include <vector>

#include "sim/mpi/calls/serve.h"

namespace mpesim::mpi {
namespace {

using RequestHandles = std::span<MPI_Request>;

RequestHandles listed(MPI_Request* handles, int count) {
  return {handles, std::size_t(not_negative(count))};
}

/// Null for one that there is no need to wait for.
Request* active(const Process& self, MPI_Request handle) {
  if (handle == MPI_REQUEST_NULL) return nullptr;
  Request& request = *self.objects.requests[handle];
  return request.is_active ? &request : nullptr;
}

std::vector<Request*> all_active(const Process& self, RequestHandles handles) {
  std::vector<Request*> requests;
  for (const MPI_Request handle : handles) {
    if (Request* const request = active(self, handle)) requests.push_back(request);
  }
  return requests;
}

void wait_for(Process& self, MPI_Request& handle, MPI_Status* status) {
  if (active(self, handle) == nullptr) {
    if (status != MPI_STATUS_IGNORE) *status = empty_status;
    return;
  }
  const RequestPointer request = self.objects.requests[handle];
  if (!request->is_persistent) self.objects.requests.remove(handle);
  give_status(status, self.wait(*request));
}

/// For a call that gives several statuses, each of which has its own error.
class Statuses {
 public:
  explicit Statuses(MPI_Status* all) : all_(all) {}

  void add(Process& self, MPI_Request& handle) {
    MPI_Status* const status = all_ != MPI_STATUSES_IGNORE ? all_ + count_ : MPI_STATUS_IGNORE;
    ++count_;
    int code = MPI_SUCCESS;
    try {
      wait_for(self, handle, status);
    } catch (const Error& error) {
      code = error.error_class;
      if (why_.empty()) why_ = error.why;
      if (!self.communicator_of_call().error_handler) throw;
    }
    if (status != MPI_STATUS_IGNORE) status->MPI_ERROR = code;
  }

  int count() const { return count_; }
  void check() const {
    if (!why_.empty()) throw Error{MPI_ERR_IN_STATUS, why_};
  }

 private:
  MPI_Status* all_;
  int count_ = 0;
  std::string why_;
};

void wait_for_all(Process& self, RequestHandles handles, MPI_Status* all) {
  Statuses statuses(all);
  for (MPI_Request& handle : handles) statuses.add(self, handle);
  statuses.check();
}

/// Whether there is nothing to wait for. If there is, looking has taken time.
bool poll(Process& self, RequestHandles handles, bool needs_all) {
  self.catch_up();
  const std::vector<Request*> requests = all_active(self, handles);
  const auto done = std::ranges::count_if(requests, &Request::is_done);
  const bool is_ready = done == std::ssize(requests) || (done > 0 && !needs_all);
  if (!is_ready) self.spend(self.world.settings.poll);
  return is_ready;
}

/// False if none is active.
bool wait_for_one(Process& self, RequestHandles handles) {
  const std::vector<Request*> requests = all_active(self, handles);
  if (!requests.empty()) self.wait_for_any(requests);
  return !requests.empty();
}

bool has_finished(const Process& self, MPI_Request handle) {
  const Request* const request = active(self, handle);
  return request != nullptr && request->is_done;
}

void take_any(Process& self, RequestHandles handles, int& index, MPI_Status* status) {
  index = MPI_UNDEFINED;
  if (!wait_for_one(self, handles)) return give_status(status, empty_status);
  for (index = 0; !has_finished(self, handles[index]);) ++index;
  wait_for(self, handles[index], status);
}

void take_some(Process& self, RequestHandles handles, int& count, int* indices, MPI_Status* all) {
  count = MPI_UNDEFINED;
  if (!wait_for_one(self, handles)) return;
  Statuses statuses(all);
  for (int index = 0; index < std::ssize(handles); ++index) {
    if (!has_finished(self, handles[index])) continue;
    indices[statuses.count()] = index;
    statuses.add(self, handles[index]);
  }
  count = statuses.count();
  statuses.check();
}

void restart(Process& self, MPI_Request handle) {
  const RequestPointer request = self.objects.requests[handle];
  if (request->is_active) refuse(MPI_ERR_REQUEST, "its request is active; wait for it first");
  self.start(request);
}

}  // namespace

extern "C" {

int MPI_Wait(MPI_Request* request, MPI_Status* status) {
  return serve([&](Process& self) { wait_for(self, *request, status); });
}

int MPI_Waitall(int count, MPI_Request requests[], MPI_Status statuses[]) {
  return serve([&](Process& self) { wait_for_all(self, listed(requests, count), statuses); });
}

int MPI_Waitany(int count, MPI_Request requests[], int* index, MPI_Status* status) {
  return serve([&](Process& self) { take_any(self, listed(requests, count), *index, status); });
}

int MPI_Waitsome(int count, MPI_Request requests[], int* done, int indices[],
                 MPI_Status statuses[]) {
  return serve(
      [&](Process& self) { take_some(self, listed(requests, count), *done, indices, statuses); });
}

int MPI_Test(MPI_Request* request, int* flag, MPI_Status* status) {
  return serve([&](Process& self) {
    *flag = int(poll(self, {request, 1}, true));
    if (*flag != 0) wait_for(self, *request, status);
  });
}

int MPI_Testall(int count, MPI_Request requests[], int* flag, MPI_Status statuses[]) {
  return serve([&](Process& self) {
    *flag = int(poll(self, listed(requests, count), true));
    if (*flag != 0) wait_for_all(self, listed(requests, count), statuses);
  });
}

int MPI_Testany(int count, MPI_Request requests[], int* index, int* flag, MPI_Status* status) {
  return serve([&](Process& self) {
    *index = MPI_UNDEFINED;
    *flag = int(poll(self, listed(requests, count), false));
    if (*flag != 0) take_any(self, listed(requests, count), *index, status);
  });
}

int MPI_Testsome(int count, MPI_Request requests[], int* done, int indices[],
                 MPI_Status statuses[]) {
  return serve([&](Process& self) {
    *done = 0;
    if (poll(self, listed(requests, count), false))
      take_some(self, listed(requests, count), *done, indices, statuses);
  });
}

int MPI_Request_get_status(MPI_Request request, int* flag, MPI_Status* status) {
  return serve([&](Process& self) {
    *flag = int(poll(self, {&request, 1}, true));
    Request* const found = active(self, request);
    if (*flag != 0) give_status(status, found != nullptr ? found->conclude() : empty_status);
  });
}

int MPI_Start(MPI_Request* request) {
  return serve([&](Process& self) { restart(self, *request); });
}

int MPI_Startall(int count, MPI_Request requests[]) {
  return serve([&](Process& self) {
    for (const MPI_Request request : listed(requests, count)) restart(self, request);
  });
}

int MPI_Request_free(MPI_Request* handle) {
  return serve([&](Process& self) {
    const RequestPointer request = self.objects.requests.remove(*handle);
    request->is_freed = true;
    if (request->is_active && request->is_done) request->conclude();
  });
}

int MPI_Cancel(MPI_Request* handle) {
  return serve([&](Process& self) {
    Request& request = *self.objects.requests[*handle];
    self.catch_up();
    if (request.is_active && !request.is_done) request.cancel();
  });
}

int MPI_Test_cancelled(const MPI_Status* status, int* flag) {
  return serve([&](Process& /*self*/) { *flag = status->mpesim_cancelled; });
}

int MPI_Get_count(const MPI_Status* status, MPI_Datatype type, int* count) {
  return serve([&](Process& self) {
    const MPI_Aint size = self.objects.type(type)->size;
    const MPI_Count bytes = status->mpesim_bytes;
    *count = bytes == 0 ? 0 : size == 0 || bytes % size != 0 ? MPI_UNDEFINED : int(bytes / size);
  });
}

int MPI_Get_elements(const MPI_Status* status, MPI_Datatype type, int* count) {
  return serve([&](Process& self) {
    *count = int(self.objects.type(type)->values_in(status->mpesim_bytes));
  });
}

int MPI_Get_elements_x(const MPI_Status* status, MPI_Datatype type, MPI_Count* count) {
  return serve(
      [&](Process& self) { *count = self.objects.type(type)->values_in(status->mpesim_bytes); });
}

}  // extern "C"
}  // namespace mpesim::mpi
