#include "sim/mpi/calls/attributes.h"

#include <algorithm>
#include <climits>

#include "sim/mpi/calls/serve.h"

namespace mpesim::mpi {
namespace {

void check_callback(int code) {
  if (code != MPI_SUCCESS) refuse(code, "the function of an attribute's key returned {}", code);
}

auto find_attribute(Membership& membership, const std::shared_ptr<AttributeKey>& key) {
  return std::ranges::find(membership.attributes, key, &Attribute::key);
}

void delete_attribute(Membership& membership, const std::shared_ptr<AttributeKey>& key) {
  const auto found = find_attribute(membership, key);
  if (found == membership.attributes.end()) return;
  const auto [own_key, value] = *found;
  membership.attributes.erase(found);
  if (own_key->remove != nullptr)
    check_callback(own_key->remove(membership.handle, own_key->handle, value, own_key->state));
}

/// Null for a key that has no value.
const int* predefined_attribute(int key) {
  static constexpr int highest_tag = INT_MAX;
  static constexpr int host = MPI_PROC_NULL;
  static constexpr int does_io = MPI_ANY_SOURCE;
  static constexpr int is_global = 1;
  static constexpr int last_code = MPI_ERR_LASTCODE;
  switch (key) {
    case MPI_TAG_UB: return &highest_tag;
    case MPI_HOST: return &host;
    case MPI_IO: return &does_io;
    case MPI_WTIME_IS_GLOBAL: return &is_global;
    case MPI_LASTUSEDCODE: return &last_code;
    default: return nullptr;
  }
}

}  // namespace

void copy_attributes(const Membership& from, Membership& to) {
  for (const auto& [key, value] : std::vector(from.attributes)) {
    void* copy = nullptr;
    int is_copied = 0;
    if (key->copy != nullptr)
      check_callback(key->copy(from.handle, key->handle, key->state, value, &copy, &is_copied));
    if (is_copied != 0) to.attributes.push_back({key, copy});
  }
}

void delete_attributes(Membership& membership) {
  while (!membership.attributes.empty())
    delete_attribute(membership, membership.attributes.back().key);
}

extern "C" {

int MPI_COMM_DUP_FN(MPI_Comm /*comm*/, int /*key*/, void* /*state*/, void* value, void* copy,
                    int* flag) {
  *static_cast<void**>(copy) = value;
  *flag = 1;
  return MPI_SUCCESS;
}

int MPI_Comm_create_keyval(MPI_Comm_copy_attr_function* copy, MPI_Comm_delete_attr_function* remove,
                           int* handle, void* state) {
  return serve([&](Process& self) {
    const auto key = std::make_shared<AttributeKey>(AttributeKey{copy, remove, state});
    *handle = key->handle = self.objects.keys.add(key);
  });
}

int MPI_Comm_free_keyval(int* key) {
  return serve([&](Process& self) { self.objects.keys.remove(*key); });
}

int MPI_Comm_set_attr(MPI_Comm comm, int key, void* value) {
  return serve([&](Process& self) {
    Membership& membership = *self.use_communicator(comm);
    delete_attribute(membership, self.objects.keys[key]);
    membership.attributes.push_back({self.objects.keys[key], value});
  });
}

int MPI_Comm_get_attr(MPI_Comm comm, int key, void* value, int* flag) {
  return serve([&](Process& self) {
    Membership& membership = *self.use_communicator(comm);
    if (key > MPI_KEYVAL_INVALID && key <= MPI_LASTUSEDCODE) {
      *flag = int(predefined_attribute(key) != nullptr);
      if (*flag != 0) *static_cast<const int**>(value) = predefined_attribute(key);
      return;
    }
    const auto found = find_attribute(membership, self.objects.keys[key]);
    *flag = int(found != membership.attributes.end());
    if (*flag != 0) *static_cast<void**>(value) = found->value;
  });
}

int MPI_Comm_delete_attr(MPI_Comm comm, int key) {
  return serve([&](Process& self) {
    delete_attribute(*self.use_communicator(comm), self.objects.keys[key]);
  });
}

}  // extern "C"
}  // namespace mpesim::mpi
