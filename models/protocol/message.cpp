#include "models/protocol/message.h"

#include <cstring>
#include <span>

namespace mpesim {

std::vector<unsigned char> LatchedStatus::encode() const {
  std::vector<unsigned char> data(sizeof(call) + std::span(remaining).size_bytes());
  std::memcpy(data.data(), &call, sizeof(call));
  std::memcpy(data.data() + sizeof(call), remaining.data(), data.size() - sizeof(call));
  return data;
}

LatchedStatus LatchedStatus::decode(const Payload& payload) {
  LatchedStatus status;
  const Bytes all_members = Bytes{payload.get_data_length()} - Bytes{sizeof(call)};
  status.remaining.resize(all_members.value / sizeof(Bytes));
  std::memcpy(&status.call, payload.get_data_ptr(), sizeof(call));
  std::memcpy(status.remaining.data(), payload.get_data_ptr() + sizeof(call),
              std::span(status.remaining).size_bytes());
  return status;
}

}  // namespace mpesim
