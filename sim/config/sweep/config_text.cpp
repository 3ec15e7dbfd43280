#include "sim/config/sweep/config_text.h"

#include <yaml-cpp/emitter.h>

#include <algorithm>

namespace mpesim {
namespace {

void emit(YAML::Emitter& out, const Json& json, bool in_list) {
  if (json.is_object()) {
    out << (in_list || json.empty() ? YAML::Flow : YAML::Block) << YAML::BeginMap;
    for (const auto& [key, value] : json.items()) {
      out << YAML::Key << key << YAML::Value;
      emit(out, value, in_list);
    }
    out << YAML::EndMap;
  } else if (json.is_array()) {
    const bool is_short = in_list || std::ranges::all_of(json, &Json::is_primitive);
    out << (is_short ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
    for (const Json& item : json) emit(out, item, true);
    out << YAML::EndSeq;
  } else {
    out << text_of(json);
  }
}

}  // namespace

std::string config_text(const Json& config) {
  YAML::Emitter out;
  emit(out, config, false);
  return std::string(out.c_str()) + '\n';
}

}  // namespace mpesim
