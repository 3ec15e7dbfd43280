#include "sim/system/installation.h"

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>

#include <cstdlib>

namespace mpesim {

Path own_file() { return boost::dll::program_location(); }

Path installation_prefix() {
  const char* const given = std::getenv(prefix_variable);
  return given != nullptr ? given : own_file().parent_path().parent_path();
}

}  // namespace mpesim
