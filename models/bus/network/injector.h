#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "models/bus/network/flit.h"
#include "models/core/bus_settings.h"
#include "models/core/fifo.h"

namespace mpesim {

/// A node's end of the link into its router. It sends one data packet at a time, each on the next
/// channel that has room. Control flits have their own channel, and go first.
class Injector {
 public:
  struct Injection {
    std::uint8_t vc;
    Flit flit;
    bool is_head;
  };

  explicit Injector(const RouterSettings& settings)
      : credits_(settings.vcs + 1, settings.buffer_words), control_vc_(settings.vcs) {}

  /// The packet before it must have left.
  void add_packet(Flit head) { data_ = head; }
  void add_control(Flit flit) { control_.push(flit); }

  /// Of each channel. The router adds to them as its buffers empty.
  FlitCount* credits() { return credits_.data(); }
  bool holds_flits() const { return data_ || !control_.empty(); }

  /// The flit that takes the link in this cycle, if any can.
  std::optional<Injection> step();

 private:
  bool choose_channel();

  std::vector<FlitCount> credits_;
  Fifo<Flit> control_;
  std::optional<Flit> data_;  // The next flit of the packet under way.
  std::uint8_t control_vc_;
  std::uint8_t data_vc_ = 0;
  bool has_channel_ = false;
};

inline std::optional<Injector::Injection> Injector::step() {
  if (!control_.empty() && credits_[control_vc_] > 0) {
    --credits_[control_vc_];
    return Injection{control_vc_, control_.pop(), true};
  }
  if (!data_ || !(has_channel_ ? credits_[data_vc_] > 0 : choose_channel())) return std::nullopt;

  --credits_[data_vc_];
  const Flit flit = *data_;
  const bool is_head = !std::exchange(has_channel_, !flit.is_tail());
  if (has_channel_) {
    --data_->behind;
  } else {
    data_.reset();
  }
  return Injection{data_vc_, flit, is_head};
}

}  // namespace mpesim
