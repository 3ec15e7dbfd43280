#include "sim/mpi/calls/serve.h"
#include "sim/mpi/library/transfers.h"

namespace mpesim::mpi {
namespace {

using Mode = Send::Mode;

Partner source(Process& self, int rank, int tag, MPI_Comm comm) {
  return {self.use_communicator(comm), rank, tag, true};
}

auto sending(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
             Mode mode) {
  return [=](Process& self) {
    Partner partner(self.use_communicator(comm), to, tag, false);
    return std::make_shared<Send>(self, self.objects.buffer(data, count, type), std::move(partner),
                                  mode);
  };
}

auto receiving(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm) {
  return [=](Process& self) {
    Partner partner = source(self, from, tag, comm);
    return std::make_shared<Receive>(self, self.objects.buffer(data, count, type),
                                     std::move(partner));
  };
}

template <class Make>
auto persistent(Make make, MPI_Request* handle) {
  return [=](Process& self) {
    const RequestPointer request = make(self);
    request->is_persistent = true;
    *handle = self.objects.requests.add(request);
  };
}

void exchange(Process& self, const RequestPointer& send, const RequestPointer& receive,
              MPI_Status* status) {
  self.start(send);
  self.start(receive);
  self.wait(*send);
  give_status(status, self.wait(*receive));
}

/// Nothing, if it does not wait and there is no message.
std::optional<MPI_Status> probe(Process& self, const Partner& from, bool waits,
                                MPI_Status* status) {
  const auto request = std::make_shared<Probe>(self, from, waits);
  const MPI_Status found = self.carry_out(request);
  if (!request->has_found()) {
    self.spend(self.world.settings.poll);
    return std::nullopt;
  }
  give_status(status, found);
  return found;
}

/// No other receive can have the message once this one has been posted.
MPI_Message claim(Process& self, const MPI_Status& found, MPI_Comm comm) {
  if (found.MPI_SOURCE == MPI_PROC_NULL) return MPI_MESSAGE_NO_PROC;
  const auto receive = std::make_shared<Receive>(
      self, Bytes(found.mpesim_bytes), source(self, found.MPI_SOURCE, found.MPI_TAG, comm));
  self.start(receive);
  return self.objects.messages.add(receive);
}

RequestPointer receive_claimed(Process& self, void* data, int count, MPI_Datatype type,
                               MPI_Message& message) {
  if (message == MPI_MESSAGE_NO_PROC) {
    message = MPI_MESSAGE_NULL;
    RequestPointer nothing = receiving(data, count, type, MPI_PROC_NULL, 0, MPI_COMM_WORLD)(self);
    self.start(nothing);
    return nothing;
  }
  const Buffer buffer = self.objects.buffer(data, count, type);
  RequestPointer receive = self.objects.messages.remove(message);
  static_cast<Receive&>(*receive).give_buffer(buffer);
  return receive;
}

}  // namespace

extern "C" {

int MPI_Send(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return serve_blocking(sending(data, count, type, to, tag, comm, Mode::standard));
}

int MPI_Isend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
              MPI_Request* request) {
  return serve_immediate(sending(data, count, type, to, tag, comm, Mode::standard), request);
}

int MPI_Send_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                  MPI_Request* request) {
  return serve(persistent(sending(data, count, type, to, tag, comm, Mode::standard), request));
}

int MPI_Rsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return serve_blocking(sending(data, count, type, to, tag, comm, Mode::standard));
}

int MPI_Irsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
               MPI_Request* request) {
  return serve_immediate(sending(data, count, type, to, tag, comm, Mode::standard), request);
}

int MPI_Rsend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                   MPI_Request* request) {
  return serve(persistent(sending(data, count, type, to, tag, comm, Mode::standard), request));
}

int MPI_Ssend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return serve_blocking(sending(data, count, type, to, tag, comm, Mode::synchronous));
}

int MPI_Issend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
               MPI_Request* request) {
  return serve_immediate(sending(data, count, type, to, tag, comm, Mode::synchronous), request);
}

int MPI_Ssend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                   MPI_Request* request) {
  return serve(persistent(sending(data, count, type, to, tag, comm, Mode::synchronous), request));
}

int MPI_Bsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return serve_blocking(sending(data, count, type, to, tag, comm, Mode::buffered));
}

int MPI_Ibsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
               MPI_Request* request) {
  return serve_immediate(sending(data, count, type, to, tag, comm, Mode::buffered), request);
}

int MPI_Bsend_init(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
                   MPI_Request* request) {
  return serve(persistent(sending(data, count, type, to, tag, comm, Mode::buffered), request));
}

int MPI_Recv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
             MPI_Status* status) {
  return serve_blocking(receiving(data, count, type, from, tag, comm), status);
}

int MPI_Irecv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
              MPI_Request* request) {
  return serve_immediate(receiving(data, count, type, from, tag, comm), request);
}

int MPI_Recv_init(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                  MPI_Request* request) {
  return serve(persistent(receiving(data, count, type, from, tag, comm), request));
}

int MPI_Sendrecv(const void* out, int out_count, MPI_Datatype out_type, int to, int out_tag,
                 void* in, int in_count, MPI_Datatype in_type, int from, int in_tag, MPI_Comm comm,
                 MPI_Status* status) {
  return serve([&](Process& self) {
    exchange(self, sending(out, out_count, out_type, to, out_tag, comm, Mode::standard)(self),
             receiving(in, in_count, in_type, from, in_tag, comm)(self), status);
  });
}

int MPI_Sendrecv_replace(void* data, int count, MPI_Datatype type, int to, int out_tag, int from,
                         int in_tag, MPI_Comm comm, MPI_Status* status) {
  return serve([&](Process& self) {
    exchange(self, sending(data, count, type, to, out_tag, comm, Mode::copied)(self),
             receiving(data, count, type, from, in_tag, comm)(self), status);
  });
}

int MPI_Buffer_attach(void* room, int size) {
  return serve([&](Process& self) {
    if (!self.objects.attached.empty()) refuse(MPI_ERR_BUFFER, "a buffer is attached already");
    self.objects.attached = ByteSpan(static_cast<unsigned char*>(room), not_negative(size, "size"));
  });
}

int MPI_Buffer_detach(void* room, int* size) {
  return serve([&](Process& self) {
    for (const RequestPointer& request : std::vector(self.under_way())) {
      const auto* const send = dynamic_cast<const Send*>(request.get());
      if (send != nullptr && send->mode() == Mode::copied) self.wait_until_done(*request);
    }
    const ByteSpan attached = std::exchange(self.objects.attached, {});
    *static_cast<void**>(room) = attached.data();
    *size = static_cast<int>(attached.size());
  });
}

int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status* status) {
  return serve([&](Process& self) { probe(self, source(self, from, tag, comm), true, status); });
}

int MPI_Iprobe(int from, int tag, MPI_Comm comm, int* flag, MPI_Status* status) {
  return serve([&](Process& self) {
    *flag = int(probe(self, source(self, from, tag, comm), false, status).has_value());
  });
}

int MPI_Mprobe(int from, int tag, MPI_Comm comm, MPI_Message* message, MPI_Status* status) {
  return serve([&](Process& self) {
    *message = claim(self, *probe(self, source(self, from, tag, comm), true, status), comm);
  });
}

int MPI_Improbe(int from, int tag, MPI_Comm comm, int* flag, MPI_Message* message,
                MPI_Status* status) {
  return serve([&](Process& self) {
    const auto found = probe(self, source(self, from, tag, comm), false, status);
    *flag = int(found.has_value());
    if (found) *message = claim(self, *found, comm);
  });
}

int MPI_Mrecv(void* data, int count, MPI_Datatype type, MPI_Message* message, MPI_Status* status) {
  return serve([&](Process& self) {
    give_status(status, self.wait(*receive_claimed(self, data, count, type, *message)));
  });
}

int MPI_Imrecv(void* data, int count, MPI_Datatype type, MPI_Message* message,
               MPI_Request* request) {
  return serve([&](Process& self) {
    *request = self.objects.requests.add(receive_claimed(self, data, count, type, *message));
  });
}

}  // extern "C"
}  // namespace mpesim::mpi
