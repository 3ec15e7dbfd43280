#pragma once

#include <map>

#include "sim/config/sweep/study.h"

namespace mpesim {

/// Finds the keys that a user set or swept, but that no point uses.
class UnusedKeys {
 public:
  /// A file may spell out a default, as a saved config does, and so asks for nothing by it.
  explicit UnusedKeys(const Study& study);

  void see(const Point& point);
  /// One for each key, once every point has been seen.
  Names warnings() const;

 private:
  struct Suspect {
    SharedLeaf leaf;
    bool reaches_a_point = false;  // Its sweep or its cases may replace it everywhere.
  };

  /// The entries of a map count as one key, unless they differ in their use.
  static std::string_view subject_of(const Leaf& leaf);

  std::map<std::string_view, Suspect> suspects_;
};

}  // namespace mpesim
