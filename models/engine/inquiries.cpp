#include "models/engine/inquiries.h"

#include <utility>

namespace mpesim {

void Inquiries::post(const Job& job) {
  jobs_.push_back(job);
  wiring_.spend(Activity::issue, job.operation.peer, wiring_.timing().issue, [this] {
    ++issued_;
    review_soon();
  });
}

void Inquiries::review_soon() {
  if (issued_ == 0 || std::exchange(review_due_, true)) return;
  wiring_.queue().in_stage(Stage::hold, [this] { review(); });
}

void Inquiries::review() {
  review_due_ = false;
  for (std::uint32_t place = 0; place < issued_;) {
    Job job = jobs_[place];
    if (job.operation.code == Opcode::cancel ? cancel(job) : probe(job)) {
      jobs_.erase(jobs_.begin() + place);
      --issued_;
      owner_.answer(job);
    } else {
      ++place;
    }
  }
}

bool Inquiries::probe(Job& job) const {
  Operation& it = job.operation;
  const auto* const found = mailbox_.oldest_unclaimed(Mailbox::envelope_of(it));
  if (found == nullptr) {
    it.peer = any_node;
    return it.code == Opcode::iprobe;
  }
  it.peer = found->first.first;
  it.tag = found->second.message.tag;
  it.buffer.size = found->second.message.size;
  return true;
}

/// While a request fits the receive, its sender may be counting on that. It is soon taken.
bool Inquiries::cancel(const Job& job) {
  const Envelope wanted = Mailbox::envelope_of(job.operation);
  if (mailbox_.has_receive(wanted) && mailbox_.has_request_for(wanted)) return false;
  if (std::optional<Job> receive = mailbox_.withdraw(wanted, job.operation.buffer.offset)) {
    receive->operation.peer = any_node;
    receive->operation.buffer.size = Bytes{};
    owner_.answer(*receive);
  }
  return true;
}

void Inquiries::list_waits(std::vector<Wait>& waits) const {
  for (const Job& job : jobs_) {
    const Operation& it = job.operation;
    waits.push_back({wiring_.node(), it.peer, describe(it), "a request", it.id});
  }
}

void Inquiries::reset() {
  jobs_.clear();
  issued_ = 0;
  review_due_ = false;
}

}  // namespace mpesim
