#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/config/sweep/axis.h"

namespace mpesim {

/// What a point is compared with: itself, as of another case if one is named, with overrides.
struct Baseline {
  std::optional<Value> case_name;
  std::vector<Assignment> overrides;  ///< Outermost first.

  bool empty() const { return !case_name && overrides.empty(); }
};

struct Case {
  std::string name;
  std::vector<Assignment> overrides;
  std::optional<Baseline> baseline;  ///< In place of the config's.
};

/// A config as it was read, before its points are checked.
struct Study {
  PointOrigin origin;
  Assignment values;
  std::vector<Case> cases;
  std::vector<Axis> axes;
  Baseline baseline;
  Names warnings;  ///< Of what was typed, and then replaced.

  /// Every leaf that the user gave: of the values, the cases, the sweep and the baseline.
  std::vector<SharedLeaf> leaves() const;
  /// Null if none has that name.
  const Case* case_named(std::string_view name) const;
};

/// What a command line adds to a config.
struct ConfigOptions {
  Names sets;              ///< Each is KEY=VALUE.
  Names sweeps;            ///< Each is KEY=LIST.
  Names plugins;           ///< The algorithms that plugins define.
  Files* files = nullptr;  ///< Where the files that they name are.
  PluginRoutings routings;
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
