#pragma once

#include <functional>
#include <string>

#include "models/core/machine.h"
#include "models/core/verdict.h"

namespace mpesim {

/// Runs the same work again on another engine.
using EngineTrial = std::function<Verdict(const EngineSettings&)>;

/// Says which `engine` keys let a run finish that ended in `deadlock`, having tried them. It is
/// empty if none does.
std::string cure_for(const Verdict& deadlock, const EngineSettings& engine,
                     const EngineTrial& trial);

}  // namespace mpesim
