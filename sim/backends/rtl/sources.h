#pragma once

#include <map>
#include <string>

#include "sim/common/text.h"
#include "sim/system/files.h"

namespace mpesim {

/// The files of models/rtl, which are built in. One of the same name in the folder $MPESIM_RTL
/// takes a file's place.
class RtlSources {
 public:
  static const RtlSources& get();

  /// The machine's Verilog, without the test bench, in an order that tools accept.
  Names machine() const;

  /// Every name and text, for the key of a cached file.
  const std::string& contents() const { return contents_; }

  /// Empty, unless $MPESIM_RTL has changed a file.
  const std::string& mark_of_changes() const { return mark_; }

  void write_into(const Path& folder) const;

 private:
  RtlSources();

  std::map<std::string, std::string> texts_;
  std::string contents_;
  std::string mark_;
};

}  // namespace mpesim
