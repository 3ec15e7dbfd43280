#include <array>

#include "sim/mpi/calls/serve.h"

namespace mpesim::mpi {
namespace {

/// Of the classes that the implemented calls return.
std::string meaning_of(int code) {
  constexpr std::array meanings{"No error",
                                "Invalid buffer",
                                "Invalid count",
                                "Invalid datatype",
                                "Invalid tag",
                                "Invalid communicator",
                                "Invalid rank",
                                "Invalid request",
                                "Invalid root",
                                "Invalid group",
                                "Invalid operator",
                                "Invalid topology",
                                "Invalid dimensions",
                                "Invalid argument",
                                "Unknown error",
                                "Message truncated",
                                "Other error",
                                "Internal error",
                                "The statuses have the errors",
                                "Pending request",
                                "Invalid key",
                                "Out of memory"};
  static_assert(meanings.size() == MPI_ERR_NO_MEM + 1);
  if (code >= 0 && code <= MPI_ERR_NO_MEM) return meanings.at(code);
  return fmt::format("Error of class {}", code);
}

}  // namespace

extern "C" {

int MPI_Error_class(int code, int* error_class) {
  *error_class = code;
  return MPI_SUCCESS;
}

int MPI_Error_string(int code, char* text, int* length) {
  give_text(text, length, meaning_of(code), MPI_MAX_ERROR_STRING);
  return MPI_SUCCESS;
}

int MPI_Comm_create_errhandler(MPI_Comm_errhandler_function* function, MPI_Errhandler* handler) {
  return serve([&](Process& self) {
    *handler =
        self.objects.error_handlers.add(std::make_shared<ErrorHandler>(ErrorHandler{function}));
  });
}

int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) {
  return serve([&](Process& self) {
    Membership& membership = *self.use_communicator(comm);
    membership.error_handler = handler == MPI_ERRORS_ARE_FATAL ? nullptr
                               : handler == MPI_ERRORS_RETURN
                                   ? std::make_shared<ErrorHandler>()
                                   : self.objects.error_handlers[handler];
  });
}

int MPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler* handler) {
  return serve([&](Process& self) {
    const auto& own = self.use_communicator(comm)->error_handler;
    *handler = !own                       ? MPI_ERRORS_ARE_FATAL
               : own->function == nullptr ? MPI_ERRORS_RETURN
                                          : self.objects.error_handlers.add(own);
  });
}

int MPI_Comm_call_errhandler(MPI_Comm comm, int code) {
  return serve([&](Process& self) {
    self.use_communicator(comm);
    handle(self, {code, "its errors are fatal: " + meaning_of(code)});
  });
}

int MPI_Errhandler_free(MPI_Errhandler* handler) {
  return serve([&](Process& self) {
    if (*handler != MPI_ERRORS_ARE_FATAL && *handler != MPI_ERRORS_RETURN)
      self.objects.error_handlers.remove(*handler);
    *handler = MPI_ERRHANDLER_NULL;
  });
}

}  // extern "C"
}  // namespace mpesim::mpi
