#include "models/workload/requests.h"

#include <algorithm>

namespace mpesim {

void Requests::posted(RequestId request) {
  if (request >= counts_.size()) counts_.resize(request + 1);
  ++counts_[request].under_way;
}

void Requests::finished(RequestId request) {
  --counts_[request].under_way;
  ++counts_[request].finished;
}

std::size_t Requests::find(const RequestList& list, bool (*test)(const Count&)) const {
  if (list.empty()) return std::ranges::find_if(counts_, test) - counts_.begin();
  const auto found = std::ranges::find_if(
      list, [&](RequestId it) { return it < counts_.size() && test(counts_[it]); });
  return found != list.end() ? *found : counts_.size();
}

bool Requests::any_active(const RequestList& list) const {
  return find(list, [](const Count& it) { return it.under_way + it.finished > 0; }) <
         counts_.size();
}

bool Requests::take_all(const RequestList& list) {
  if (find(list, [](const Count& it) { return it.under_way > 0; }) < counts_.size()) return false;
  if (list.empty()) counts_.clear();
  for (const RequestId request : list) {
    if (request < counts_.size()) counts_[request].finished = 0;
  }
  return true;
}

bool Requests::take_any(const RequestList& list) {
  const std::size_t first = find(list, [](const Count& it) { return it.finished > 0; });
  if (first == counts_.size()) return !any_active(list);
  --counts_[first].finished;
  return true;
}

}  // namespace mpesim
