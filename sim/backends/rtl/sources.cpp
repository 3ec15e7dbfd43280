#include "sim/backends/rtl/sources.h"

#include <cstdlib>

#include "sim/common/errors.h"

namespace mpesim {

const RtlSources& RtlSources::get() {
  static const RtlSources sources;
  return sources;
}

RtlSources::RtlSources()
    : texts_{
#include "rtl_files.inc"
      } {
  const char* own = std::getenv("MPESIM_RTL");
  if (own != nullptr && !std::filesystem::is_directory(own))
    throw BadInput("MPESIM_RTL: " + quote(own) + " is not a folder; correct it, or unset it");
  const auto built_in = texts_;
  for (auto& [name, text] : texts_) {
    if (own != nullptr && std::filesystem::exists(Path(own) / name))
      text = read_input(Path(own) / name, 1);
    contents_.append(name).append("\n").append(text);
  }
  if (texts_ != built_in) mark_ = std::to_string(std::hash<std::string>{}(contents_));
}

Names RtlSources::machine() const {
  Names names{"mpe_pkg.sv"};
  for (const auto& [name, text] : texts_) {
    if (name.ends_with(".sv") && name != names.front() && name != "testbench.sv")
      names.push_back(name);
  }
  return names;
}

void RtlSources::write_into(const Path& folder) const {
  for (const auto& [name, text] : texts_) write_file(folder / name, text);
}

}  // namespace mpesim
