// A TLM socket asks the kernel for a unique name for its inner port or export. The kernel formats a
// counter through a string stream, and keeps a table of counters in every module: a fifth of a
// large machine's time, and an eighth of its memory. A named socket's counter is always 0, so the
// linker sends the program's calls here (see CMakeLists.txt), and they get the same names sooner.

#include <string>
#include <string_view>

namespace mpesim {

const char* kernel_unique_name(const char* base, bool keeps_first) asm("__real_" UNIQUE_NAME);
const char* unique_name(const char* base, bool keeps_first) asm("__wrap_" UNIQUE_NAME);

const char* unique_name(const char* base, bool keeps_first) {
  const std::string_view text = base;
  const bool is_of_named_socket =
      (text.ends_with("_export") || text.ends_with("_port")) && !text.starts_with("tlm_");
  if (!is_of_named_socket) return kernel_unique_name(base, keeps_first);
  static std::string name;
  return name.assign(text).append("_0").c_str();
}

}  // namespace mpesim
