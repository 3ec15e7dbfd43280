#include "models/probe/recorder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <sstream>

namespace mpesim {
namespace {

using StoredSpan = std::array<char, sizeof(Recorder::Spent)>;

}  // namespace

Recorder::Recorder() : Recorder(std::make_unique<std::stringstream>()) {}

Recorder::Recorder(std::unique_ptr<std::iostream> store) : store_(std::move(store)) {
  store_->exceptions(std::ios::failbit | std::ios::badbit);
}

SpanId Recorder::began(Cycles now, const Span& span, SpanId cause) {
  if (span.length == Cycles{}) return cause;
  store_->write(std::bit_cast<StoredSpan>(Spent{span, now, cause}).data(), sizeof(Spent));
  return ++spans_;
}

void Recorder::latched(Cycles now, const Snapshot& snapshot, const Plan& plan) {
  latches_.push_back({now,
                      snapshot.group.members(),
                      {snapshot.remaining.begin(), snapshot.remaining.end()},
                      plan.chain.nodes()});
}

void Recorder::completed(Cycles now, NodeId /*node*/, const Operation& /*operation*/,
                         OperationKey /*key*/, SpanId cause) {
  last_completion_ = now;
  last_cause_ = cause;
}

std::vector<Recorder::Spent> Recorder::critical_path() const {
  std::vector<Spent> path;
  for (SpanId id = last_cause_; id != no_span; id = path.back().cause) {
    StoredSpan stored;
    store_->seekg(static_cast<std::streamoff>((id - 1) * sizeof(Spent)));
    store_->read(stored.data(), sizeof(Spent));
    path.push_back(std::bit_cast<Spent>(stored));
  }
  store_->seekp(0, std::ios::end);
  std::ranges::reverse(path);
  return path;
}

Recorder::Breakdown Recorder::breakdown() const {
  Breakdown parts;
  std::vector<Spent> path = critical_path();
  std::ranges::reverse(path);
  Cycles until = last_completion_;
  for (const Spent& spent : path) {
    const Cycles length = saturating_sub(std::min(spent.end(), until), spent.begin);
    parts.waiting += saturating_sub(until, spent.end());
    until = spent.begin;
    switch (spent.span.activity) {
      case Activity::outside: parts.waiting += length; break;
      case Activity::sync:
      case Activity::issue:
      case Activity::request:
      case Activity::ready: parts.synchronisation += length; break;
      case Activity::forward:
      case Activity::data: parts.data += length; break;
      case Activity::complete: parts.completion += length; break;
      case Activity::compute: parts.compute += length; break;
    }
  }
  parts.waiting += until;
  return parts;
}

}  // namespace mpesim
