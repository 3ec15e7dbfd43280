#pragma once

#include <memory>

#include "models/core/fifo.h"
#include "models/protocol/payload.h"

namespace mpesim {

/// The payloads that an exclusion rule holds back. Most hops never have one, so it is one word.
class Backlog {
 public:
  bool empty() const { return !payloads_ || payloads_->empty(); }
  void clear() { payloads_.reset(); }

  [[gnu::noinline]] void push(Payload& payload) {
    if (!payloads_) payloads_ = std::make_unique<Fifo<Payload*>>();
    payloads_->push(&payload);
  }
  [[gnu::noinline]] Payload& pop() { return *payloads_->pop(); }

 private:
  std::unique_ptr<Fifo<Payload*>> payloads_;
};

}  // namespace mpesim
