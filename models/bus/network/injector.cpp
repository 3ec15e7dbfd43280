#include "models/bus/network/injector.h"

namespace mpesim {

bool Injector::choose_channel() {
  for (int tried = 0; tried < control_vc_; ++tried) {
    if (++data_vc_ == control_vc_) data_vc_ = 0;
    if (credits_[data_vc_] > 0) return true;
  }
  return false;
}

}  // namespace mpesim
