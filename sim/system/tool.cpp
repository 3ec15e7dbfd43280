#include "sim/system/tool.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "sim/system/child.h"

namespace mpesim {

std::vector<char*> argv_of(Names& words) {
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  return argv;
}

void become(const Path& program, Names words) {
  execvp(program.c_str(), argv_of(words).data());
  throw_errno("cannot run " + program.string());
}

Path find_on_path(const std::string& name) {
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder;
       name.find('/') == std::string::npos && std::getline(folders, folder, ':');) {
    if (is_regular_file(Path(folder) / name)) return Path(folder) / name;
  }
  return {};
}

Names run_tool(Names words, const Path& folder) {
  constexpr int cannot_run = 127;
  constexpr std::size_t most_lines = 30;
  Child tool([&](Connection& parent) {
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(parent.socket(), stream);
    std::filesystem::current_path(folder);
    execvp(words.front().c_str(), argv_of(words).data());
    _exit(cannot_run);
  });
  Names lines;
  while (auto line = tool.connection().receive()) lines.push_back(std::move(*line));
  const int status = tool.wait();
  if (status == 0) return lines;
  if (status == cannot_run && lines.empty()) {
    throw std::runtime_error(
        fmt::format("this needs `{}`, which is not on the PATH; install it", words.front()));
  }
  lines.resize(std::min(lines.size(), most_lines));
  throw std::runtime_error(
      fmt::format("{} {}:\n{}", words.front(), describe_end(status), fmt::join(lines, "\n")));
}

}  // namespace mpesim
