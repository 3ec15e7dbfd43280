#pragma once

#include <any>
#include <map>

namespace mpesim {

/// One struct for each section that a point uses. Only the section's own code knows its type.
class SectionSettings {
 public:
  /// Starts as the struct's defaults.
  template <class T>
  T& of() {
    std::any& held = held_[&tag<T>];
    return held.has_value() ? std::any_cast<T&>(held) : held.emplace<T>();
  }

  template <class T>
  const T& of() const {
    static const T defaults{};
    const auto held = held_.find(&tag<T>);
    return held != held_.end() ? std::any_cast<const T&>(held->second) : defaults;
  }

 private:
  // Addresses compare far sooner than the names in `typeid`.
  template <class T>
  static inline char tag = 0;

  std::map<const char*, std::any> held_;
};

}  // namespace mpesim
