#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "sim/mpi/library/error.h"

namespace mpesim::mpi {

/// One rank's objects of one kind, by the numbers that its program has for them.
template <class Object>
class Handles {
 public:
  using Pointer = std::shared_ptr<Object>;

  /// The `predefined` handles that follow `null` are not in it.
  Handles(const char* kind, int error_class, int null, int predefined = 0)
      : kind_(kind), error_class_(error_class), null_(null), first_(null + predefined + 1) {}

  int add(Pointer object) {
    if (free_.empty()) {
      objects_.push_back(std::move(object));
      return first_ + static_cast<int>(objects_.size()) - 1;
    }
    const int handle = free_.back();
    free_.pop_back();
    objects_[handle - first_] = std::move(object);
    return handle;
  }

  const Pointer& operator[](int handle) const {
    if (handle >= first_ && handle - first_ < std::ssize(objects_) && objects_[handle - first_])
      return objects_[handle - first_];
    if (handle == null_) refuse(error_class_, "its {} is the null one", kind_);
    if (handle > null_ && handle < first_) refuse(error_class_, "its {} is predefined", kind_);
    refuse(error_class_, "its {} was never made, or has been freed", kind_);
  }

  /// Sets the handle to null.
  Pointer remove(int& handle) {
    Pointer object = (*this)[handle];
    objects_[handle - first_].reset();
    free_.push_back(std::exchange(handle, null_));
    return object;
  }

  /// Some are null.
  const std::vector<Pointer>& all() const { return objects_; }

 private:
  const char* kind_;
  int error_class_;
  int null_;
  int first_;
  std::vector<Pointer> objects_;
  std::vector<int> free_;
};

}  // namespace mpesim::mpi
