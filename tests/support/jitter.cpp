#include "tests/support/jitter.h"

#include <deque>
#include <map>
#include <utility>

namespace mpesim {

using sc_core::sc_time;

class Jitter::Hop final : public sc_core::sc_module,
                          tlm::tlm_fw_transport_if<>,
                          tlm::tlm_bw_transport_if<>,
                          tlm::tlm_mm_interface {
 public:
  Hop(const sc_core::sc_module_name& name, Random& random, std::function<bool(Payload&)> passes)
      : sc_module(name), random_(random), passes_(std::move(passes)) {
    in.bind(static_cast<tlm::tlm_fw_transport_if<>&>(*this));
    out.bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
    using SC_CURRENT_USER_MODULE [[maybe_unused]] = Hop;
    SC_METHOD(run_due);
    sensitive << wake_;
  }

  tlm::tlm_target_socket<> in;
  tlm::tlm_initiator_socket<> out;

 private:
  struct Copy : Payload {
    using Payload::Payload;
    std::vector<unsigned char> bytes;
  };

  sc_time pause() { return {random_.below(2) == 0 ? 0.0 : 5.0 * random_.below(9), sc_core::SC_NS}; }

  void after(const sc_time& delay, std::function<void()> action) {
    due_.emplace(sc_core::sc_time_stamp() + delay, std::move(action));
    wake_.notify(delay);
  }

  void run_due() {
    while (!due_.empty() && due_.begin()->first == sc_core::sc_time_stamp()) {
      due_.extract(due_.begin()).mapped()();
    }
    if (!due_.empty()) wake_.notify(due_.begin()->first - sc_core::sc_time_stamp());
  }

  // As a target.

  tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                     sc_time& delay) override {
    if (phase == tlm::END_RESP) {
      after(delay, [this] { end_response(); });
      return random_.below(2) == 0 ? tlm::TLM_ACCEPTED : tlm::TLM_COMPLETED;
    }
    store(payload);
    const sc_time until = delay + pause();
    const std::uint64_t style = random_.below(unanswered_.empty() ? 5 : 3);
    if (style >= 2) delay = until;
    if (style >= 3) payload.set_response_status(tlm::TLM_OK_RESPONSE);
    if (style == 4) return tlm::TLM_COMPLETED;

    payload.acquire();
    unanswered_.push_back(&payload);
    if (style == 3) {
      ++answerable_;
      phase = tlm::BEGIN_RESP;
      return tlm::TLM_UPDATED;
    }
    after(until, [this, &payload, style] {
      tlm::tlm_phase end = tlm::END_REQ;
      sc_time none;
      if (style == 0) in->nb_transport_bw(payload, end, none);
      if (++answerable_ == 1) after(pause(), [this] { respond(); });
    });
    if (style < 2) return tlm::TLM_ACCEPTED;
    phase = tlm::END_REQ;
    return tlm::TLM_UPDATED;
  }

  void respond() {
    tlm::tlm_phase phase = tlm::BEGIN_RESP;
    sc_time delay = pause();
    unanswered_.front()->set_response_status(tlm::TLM_OK_RESPONSE);
    if (in->nb_transport_bw(*unanswered_.front(), phase, delay) == tlm::TLM_ACCEPTED) return;
    after(delay, [this] { end_response(); });
  }

  void end_response() {
    unanswered_.front()->release();
    unanswered_.pop_front();
    if (--answerable_ > 0) respond();
  }

  void store(const Payload& payload) {
    Copy& copy = idle_.empty() ? copies_.emplace_back(static_cast<tlm::tlm_mm_interface*>(this))
                               : *idle_.back();
    if (!idle_.empty()) idle_.pop_back();
    const unsigned char* const data = payload.get_data_ptr();
    copy.bytes.assign(data, data + (payload.is_write() ? payload.get_data_length() : 0));
    copy.set_command(payload.get_command());
    copy.set_address(payload.get_address());
    copy.set_data_ptr(copy.bytes.data());
    copy.set_data_length(payload.get_data_length());
    copy.set_streaming_width(payload.get_streaming_width());
    copy.free_all_extensions();
    for (unsigned index = 0; index < tlm::max_num_extensions(); ++index) {
      if (const auto* extension = payload.get_extension(index))
        copy.set_extension(index, extension->clone());
    }
    copy.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    if (!passes_(copy)) return;
    unsent_.push_back(&copy);
    if (unsent_.size() == 1) after(pause(), [this] { request(); });
  }

  // As an initiator.

  void request() {
    Payload& payload = *(requesting_ = unsent_.front());
    payload.acquire();
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    sc_time delay = pause();
    const tlm::tlm_sync_enum status = out->nb_transport_fw(payload, phase, delay);
    if (status == tlm::TLM_ACCEPTED) return;
    end_request(payload, delay);
    if (status == tlm::TLM_COMPLETED) {
      payload.release();
    } else if (phase == tlm::BEGIN_RESP) {
      close_later(payload, delay);
    }
  }

  tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                     sc_time& delay) override {
    end_request(payload, delay);
    if (phase == tlm::END_REQ) return tlm::TLM_ACCEPTED;
    const std::uint64_t style = random_.below(3);
    if (style == 0) {
      close_later(payload, delay);
      return tlm::TLM_ACCEPTED;
    }
    delay += pause();
    after(delay, [&payload] { payload.release(); });
    if (style == 1) return tlm::TLM_COMPLETED;
    phase = tlm::END_RESP;
    return tlm::TLM_UPDATED;
  }

  void end_request(const Payload& payload, const sc_time& delay) {
    if (requesting_ != &payload) return;
    requesting_ = nullptr;
    after(delay + pause(), [this] {
      unsent_.pop_front();
      if (!unsent_.empty()) request();
    });
  }

  void close_later(Payload& payload, const sc_time& delay) {
    after(delay + pause(), [this, &payload] {
      tlm::tlm_phase phase = tlm::END_RESP;
      sc_time until = pause();
      out->nb_transport_fw(payload, phase, until);
      payload.release();
    });
  }

  void free(Payload* payload) override { idle_.push_back(static_cast<Copy*>(payload)); }

  void b_transport(Payload& /*payload*/, sc_time& /*delay*/) override {}
  bool get_direct_mem_ptr(Payload& /*payload*/, tlm::tlm_dmi& /*dmi*/) override { return false; }
  unsigned transport_dbg(Payload& /*payload*/) override { return 0; }
  void invalidate_direct_mem_ptr(sc_dt::uint64 /*start*/, sc_dt::uint64 /*end*/) override {}

  Random& random_;
  std::function<bool(Payload&)> passes_;
  sc_core::sc_event wake_;
  std::multimap<sc_time, std::function<void()>> due_;

  std::deque<Payload*> unanswered_;
  int answerable_ = 0;  // The oldest of those. While there are any, a response is under way.

  std::deque<Copy> copies_;
  std::vector<Copy*> idle_;
  std::deque<Payload*> unsent_;  // Until its request has ended.
  Payload* requesting_ = nullptr;
};

Jitter::Jitter() = default;
Jitter::~Jitter() = default;

Jitter::Hop& Jitter::add_hop(std::function<bool(Payload&)> passes) {
  return *hops_.emplace_back(
      std::make_unique<Hop>(sc_core::sc_gen_unique_name("jitter"), random_, std::move(passes)));
}

tlm::tlm_initiator_socket<>& Jitter::leaving(tlm::tlm_initiator_socket<>& socket, Link link,
                                             NodeId /*node*/) {
  if (link != Link::control && link != Link::data) return socket;
  Hop& hop = add_hop([](Payload& /*message*/) { return true; });
  socket.bind(hop.in);
  return hop.out;
}

tlm::tlm_target_socket<>& Jitter::entering(tlm::tlm_target_socket<>& socket, Link link,
                                           NodeId /*node*/) {
  if (link != Link::control && link != Link::data) return socket;
  Hop& hop = add_hop([this, link](Payload& message) { return tamper(link, message); });
  hop.out.bind(socket);
  return hop.in;
}

}  // namespace mpesim
