#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/config/sweep/axis.h"

namespace mpesim {

struct Case {
  std::string name;
  std::vector<Assignment> overrides;
};

/// A config as it was read, before its points are checked.
struct Study {
  PointOrigin origin;
  Assignment values;
  std::vector<Case> cases;
  std::vector<Axis> axes;
  std::vector<Assignment> baseline;

  /// Every leaf that the user gave: of the values, the cases, the sweep and the baseline.
  std::vector<SharedLeaf> leaves() const;
};

/// What a command line adds to a config.
struct ConfigOptions {
  Names sets;              ///< Each is KEY=VALUE.
  Names sweeps;            ///< Each is KEY=LIST.
  Names plugins;           ///< The algorithms that plugins define.
  Files* files = nullptr;  ///< Where the files that they name are.
};

// All of these throw BadInput.

/// The tree of a config file.
Value read_config(const SharedSource& source);
/// The tree of a config that is all options.
Value empty_config();
/// Reads `KEY=VALUE`, as it follows `option`.
Value::Entry read_option(std::string_view option, const std::string& text, Files* files);

Study read_study(const KeyTable& keys, const Value& config, const ConfigOptions& options = {});

}  // namespace mpesim
