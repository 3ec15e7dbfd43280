#pragma once

#include "sim/config/sweep/study.h"

namespace mpesim {

/// Builds a study from the entries of a config, and then from the options that change it.
class StudyReader {
 public:
  StudyReader(const KeyTable& keys, const Value& config);

  /// Reads the entry if it is, or lies under, `sweep`, `cases` or `baseline`.
  bool read_variation(const Value::Entry& entry, bool replaces);
  void add_axis(const Value::Entry& entry, bool replaces);
  /// Gives a key one value at every point, but for keys inside it that an option sweeps.
  void fix(const Assignment& fixed);

  Study take();

 private:
  void add_to_baseline(Baseline& baseline, const Value::Entry& entry, bool replaces) const;
  void read_cases(const Field& field);
  Case read_case(const Field& field, std::size_t number) const;

  void warn_of_loss(const Place& place, std::string_view key, const Assignment& fixed);
  void fix_in_case(Case& each, const Assignment& fixed);
  void fix_in_sweep(const Assignment& fixed);
  void settle(Baseline& baseline) const;

  const KeyTable& keys_;
  Study study_;
};

}  // namespace mpesim
