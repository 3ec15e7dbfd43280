#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "models/engine/request_index.h"

namespace mpesim {

/// Keeps the eager messages that have come before their receives. It has no limit.
class EagerBuffer {
 public:
  /// `bytes` is empty if only time passes.
  void add(RequestKey key, Bytes size, std::vector<unsigned char> bytes) {
    messages_.emplace(key, Message{size, std::move(bytes)});
    in_use_ += size;
    peak_ = std::max(peak_, in_use_);
  }

  bool contains(RequestKey key) const { return messages_.contains(key); }
  bool empty() const { return messages_.empty(); }

  /// Moves a message to `data`, which has `room` for so many bytes.
  void take(RequestKey key, unsigned char* data, Bytes room) {
    const auto entry = messages_.extract(key);
    const auto& [size, bytes] = entry.mapped();
    std::copy_n(bytes.data(), std::min<std::uint64_t>(bytes.size(), room.value), data);
    in_use_ -= size;
  }

  Bytes peak() const { return peak_; }

  void clear() {
    messages_.clear();
    in_use_ = peak_ = Bytes{};
  }

 private:
  struct Message {
    Bytes size;
    std::vector<unsigned char> bytes;
  };

  std::map<RequestKey, Message> messages_;
  Bytes in_use_;
  Bytes peak_;
};

}  // namespace mpesim
