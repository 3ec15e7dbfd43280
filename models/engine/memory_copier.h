#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "models/engine/memory_port.h"
#include "models/engine/wiring.h"

namespace mpesim {

/// Lets any TLM target be an engine's memory. A job works on a copy of its buffer, so no packet
/// points into a memory that may take its access back. Bytes move by direct access where that is
/// granted, and otherwise by `b_transport`, whose time the job waits for. An error of the memory's
/// becomes the response to the job's command.
class MemoryCopier {
 public:
  using Then = std::function<void()>;

  MemoryCopier(EventQueue& queue, MemoryPort& port) : queue_(queue), port_(port) {}

  unsigned char* make_copy(const Job& job);
  void drop_copy(const Job& job) { copies_.erase(job.command); }

  /// Fills the job's copy from memory, or writes it there. Accesses end in the order asked.
  void load(const Job& job, Then then) { access(tlm::TLM_READ_COMMAND, job, std::move(then)); }
  void store(const Job& job, Then then) { access(tlm::TLM_WRITE_COMMAND, job, std::move(then)); }

  void reset() { copies_.clear(); }

 private:
  struct Access {
    tlm::tlm_command command;
    Bytes address;
    ByteSpan rest;
    Payload* answer;
    Then then;

    void skip(std::size_t bytes) {
      address += Bytes{bytes};
      rest = rest.subspan(bytes);
    }
  };

  void access(tlm::tlm_command command, const Job& job, Then then);
  void copy_directly(Access& access);
  tlm::tlm_response_status transport(Access& access, std::size_t length);
  void transport_rest(Access& access);
  [[noreturn]] void serve();

  EventQueue& queue_;
  MemoryPort& port_;
  std::map<const Payload*, std::vector<unsigned char>> copies_;
  std::deque<Access> backlog_;  // For the thread, since `b_transport` may wait.
  std::deque<Then> ended_;
  sc_core::sc_event asked_;
  bool has_thread_ = false;
};

}  // namespace mpesim
