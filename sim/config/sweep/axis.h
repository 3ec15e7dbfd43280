#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/config/keys/assignment.h"

namespace mpesim {

inline constexpr std::uint64_t max_points = 10'000'000;

/// One key of a sweep, and its values.
class Axis {
 public:
  /// Reads a list, or a range such as `{from: 4, to: 2048, times: 2}`.
  Axis(const KeyTable& keys, KeyName key, const Value& values);

  /// Of that one value.
  Axis(const KeyTable& keys, const Assignment& value);

  const KeyName& key() const { return key_; }
  const Place& place() const { return place_; }
  std::uint64_t size() const { return range_ ? range_->size : listed_.size(); }
  Assignment at(std::uint64_t index) const;

  /// The values that were listed; of a range, the first.
  const std::vector<Assignment>& listed() const { return listed_; }

  /// Has every value take `fixed`, whose name is the axis's or lies under it.
  void fix(const Assignment& fixed);

  Json written() const;

 private:
  /// A range by steps can have millions of values, so each is made when it is needed.
  struct Range {
    Json from;
    Json step;
    std::uint64_t size = 0;
    Json written;
  };

  void read_range(const Field& field);
  void list_multiples(const Json& from, const Json& to, const Field& times);
  Assignment with_number(const Json& number) const;

  const KeyTable* keys_;
  KeyName key_;
  Place place_;
  std::vector<Assignment> listed_;
  std::optional<Range> range_;
};

}  // namespace mpesim
