// A program may keep hints in these. No call here takes notice of any.

#include <algorithm>

#include "sim/mpi/calls/serve.h"

namespace mpesim::mpi {
namespace {

const Info& info_of(const Process& self, MPI_Info handle) {
  static const Info environment;
  return handle == MPI_INFO_ENV ? environment : *self.objects.infos[handle];
}

const std::string* value_in(const Info& info, const char* key) {
  const auto found = std::ranges::find(info, key, &Info::value_type::first);
  return found != info.end() ? &found->second : nullptr;
}

}  // namespace

extern "C" {

int MPI_Info_create(MPI_Info* info) {
  return serve_at_any_time(
      [&](Process& self) { *info = self.objects.infos.add(std::make_shared<Info>()); });
}

int MPI_Info_dup(MPI_Info info, MPI_Info* made) {
  return serve_at_any_time([&](Process& self) {
    *made = self.objects.infos.add(std::make_shared<Info>(info_of(self, info)));
  });
}

int MPI_Info_free(MPI_Info* info) {
  return serve_at_any_time([&](Process& self) { self.objects.infos.remove(*info); });
}

int MPI_Info_set(MPI_Info handle, const char* key, const char* value) {
  return serve_at_any_time([&](Process& self) {
    Info& info = *self.objects.infos[handle];
    auto entry = std::ranges::find(info, key, &Info::value_type::first);
    if (entry == info.end()) entry = info.emplace(entry, key, "");
    entry->second = value;
  });
}

int MPI_Info_delete(MPI_Info handle, const char* key) {
  return serve_at_any_time([&](Process& self) {
    if (std::erase_if(*self.objects.infos[handle],
                      [&](const auto& it) { return it.first == key; }) == 0)
      refuse(MPI_ERR_INFO_NOKEY, "its info object lacks that key");
  });
}

int MPI_Info_get(MPI_Info info, const char* key, int most, char* value, int* flag) {
  return serve_at_any_time([&](Process& self) {
    const std::string* const found = value_in(info_of(self, info), key);
    *flag = int(found != nullptr);
    if (found != nullptr) give_text(value, nullptr, *found, not_negative(most, "length") + 1);
  });
}

int MPI_Info_get_valuelen(MPI_Info info, const char* key, int* length, int* flag) {
  return serve_at_any_time([&](Process& self) {
    const std::string* const found = value_in(info_of(self, info), key);
    *flag = int(found != nullptr);
    if (found != nullptr) *length = static_cast<int>(found->size());
  });
}

int MPI_Info_get_nkeys(MPI_Info info, int* count) {
  return serve_at_any_time(
      [&](Process& self) { *count = static_cast<int>(info_of(self, info).size()); });
}

int MPI_Info_get_nthkey(MPI_Info handle, int place, char* key) {
  return serve_at_any_time([&](Process& self) {
    const Info& info = info_of(self, handle);
    if (place < 0 || place >= std::ssize(info)) refuse(MPI_ERR_ARG, "there is no key {}", place);
    give_text(key, nullptr, info[place].first, MPI_MAX_INFO_KEY);
  });
}

}  // extern "C"
}  // namespace mpesim::mpi
