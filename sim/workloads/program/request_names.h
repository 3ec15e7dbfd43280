#pragma once

#include <map>
#include <string>

#include "models/workload/program.h"
#include "sim/config/yaml/field.h"

namespace mpesim {

/// Numbers the names of one script's requests. Each function may throw BadInput.
class RequestNames {
 public:
  RequestId posted(const Field& name);
  RequestId awaited(const Field& name);

  /// Refuses a name that only waits have. In a repeat, a wait may stand before what it waits for.
  void check_all_posted() const;

 private:
  struct Mentions {
    RequestId request;
    Field first;
    bool is_posted = false;
  };

  Mentions& mentions_of(const Field& name);

  std::map<std::string, Mentions> names_;
};

}  // namespace mpesim
