#pragma once

#include <vector>

#include "models/core/deadlock.h"
#include "models/engine/mailbox.h"

namespace mpesim {

/// Serves the probes and cancels of a core. Each takes `issue` cycles, and then looks at the
/// mailbox at the end of every cycle in which that has changed, until it has an answer.
class Inquiries {
 public:
  class Owner {
   public:
    /// The job is an inquiry, or a receive that one has cancelled.
    virtual void answer(const Job& job) = 0;

   protected:
    ~Owner() = default;
  };

  Inquiries(Wiring& wiring, Mailbox& mailbox, Owner& owner)
      : wiring_(wiring), mailbox_(mailbox), owner_(owner) {}

  void post(const Job& job);
  void review_soon();

  void list_waits(std::vector<Wait>& waits) const;
  void reset();

 private:
  /// These return whether the job now has its answer.
  bool probe(Job& job) const;
  bool cancel(const Job& job);
  void review();

  Wiring& wiring_;
  Mailbox& mailbox_;
  Owner& owner_;
  std::vector<Job> jobs_;  // In the order posted.
  std::uint32_t issued_ = 0;
  bool review_due_ = false;
};

}  // namespace mpesim
