// The commands that build and run MPI programs.

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "sim/cli/commands.h"
#include "sim/cli/request.h"
#include "sim/system/console.h"
#include "sim/system/installation.h"
#include "sim/system/mapped_file.h"
#include "sim/system/sha256.h"
#include "sim/system/tool.h"

namespace mpesim {
namespace {

constexpr std::string_view library_file = "libmpesim_mpi.so";

Path library_folder() {
  Path folder = installation_prefix() / "lib";
  if (exists(folder / library_file)) return folder;
  throw std::runtime_error(
      fmt::format("{} is missing; MPI programs need an mpesim that was built for Linux",
                  (folder / library_file).string()));
}

/// In double quotes, which both a shell and CMake's FindMPI take after the option's own name.
std::string shown(const std::string& word) {
  if (word.find_first_of(" \t\"'\\$`&;|<>()*?#~!") == std::string::npos && !word.empty())
    return word;
  const std::size_t name = word.starts_with("-I") || word.starts_with("-L") ? 2 : 0;
  std::string text = word.substr(0, name) + '"';
  for (const char letter : word.substr(name)) {
    if (std::string_view("\"\\$`").find(letter) != std::string_view::npos) text += '\\';
    text += letter;
  }
  return text + '"';
}

Status compile(const char* variable, const char* usual, Names words) {
  const auto has = [&](std::initializer_list<std::string_view> options) {
    return std::ranges::find_first_of(words, options) != words.end();
  };
  const bool only_shows = has({"-show"});
  if (words.empty())
    throw BadInput("give the compiler's arguments, such as: -O2 stencil.c -o stencil");
  const bool links = !has({"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"}) && words != Names{"-v"};
  std::erase(words, "-show");

  const char* const chosen = std::getenv(variable);
  const std::string libraries = library_folder();
  // A large array must meet the guard of its rank's stack, and not leap over that into another's.
  words.insert(words.begin(), {chosen != nullptr ? chosen : usual,
                               "-I" + (installation_prefix() / "include/mpesim/mpi").string(),
                               "-fsanitize-coverage=trace-pc", "-fstack-clash-protection"});
  if (links)
    words.insert(words.end(), {"-L" + libraries, "-Xlinker", "-rpath", "-Xlinker", libraries,
                               "-lmpesim_counter", "-lmpesim_mpi"});
  if (!only_shows) become(words.front(), words);
  std::ranges::transform(words, words.begin(), shown);
  show("{}\n", fmt::join(words, " "));
  return Status::done;
}

/// As in any mpirun, a bare name may be in this folder or on the PATH.
Path find_program(const std::string& name) {
  const Path path = std::filesystem::is_regular_file(name) ? Path(name) : find_on_path(name);
  if (path.empty()) throw BadInput(fmt::format("there is no program {}", quote(name)));
  MappedFile file(path);
  const std::string_view bytes(reinterpret_cast<const char*>(file.bytes().data()),
                               file.bytes().size());
  if (bytes.starts_with("\177ELF") && bytes.find(library_file) != std::string_view::npos &&
      bytes.find("__libc_start_main") != std::string_view::npos && !equivalent(path, own_file()))
    return absolute(path);
  throw BadInput(fmt::format(
      "{} is not an executable that was linked for mpesim; build it with `mpesim mpicc` "
      "or `mpesim mpicxx`",
      quote(name)));
}

/// The program has the simulator linked in, and so runs this same command itself.
[[noreturn]] void hand_over(const Arguments& arguments) {
  const Path program = find_program(*arguments.operand);
  const char* const searched = std::getenv("LD_LIBRARY_PATH");
  const std::string libraries =
      library_folder().string() + (searched != nullptr ? std::string(":") + searched : "");
  setenv("LD_LIBRARY_PATH", libraries.c_str(), 1);  // Whichever mpesim built it, this one runs it.
  setenv(prefix_variable, installation_prefix().c_str(), 1);
  setenv("OMP_THREAD_LIMIT", "1", 1);  // A node has one core, and the host's threads would race.
  setenv(launched_variable, "1", 1);
  Names words = arguments.words;
  words.insert(words.begin(), *arguments.operand);
  become(program, words);
}

/// Makes them what `run` would have had.
Arguments as_config(Arguments arguments) {
  arguments.sets.push_back("mpi.program=" + dump(*arguments.operand));
  if (arguments.operands.size() > 1)
    arguments.sets.push_back("mpi.arguments=" +
                             dump(Names(arguments.operands.begin() + 1, arguments.operands.end())));
  arguments.operand = arguments.config;
  if (arguments.out) {
    MappedFile file("/proc/self/exe");
    arguments.plugin_contents.imports +=
        sha256({reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size()});
  }
  return arguments;
}

/// One program's own output takes standard output, unless rows or an explanation were asked for.
std::optional<int> route_output(const Experiment& experiment, const Arguments& arguments) {
  if (arguments.explains) return STDERR_FILENO;
  if (experiment.points() > 1 || experiment.has_baseline()) {
    if (!arguments.out)
      tell("mpesim: in a sweep, what the program prints is kept only with --out DIR\n");
    return std::nullopt;
  }
  if (arguments.format != Format::table) return STDERR_FILENO;
  const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return output;
}

void check_options(const Arguments& arguments) {
  const auto is_given = [&](const std::string& option) {
    return std::ranges::count(arguments.given, option) > 0;
  };
  for (const char* option : {"point", "from", "to"}) {
    if (is_given(option) && !arguments.explains)
      throw BadInput(fmt::format("--{}: it goes with --explain", option));
  }
  for (const char* option : {"resume", "shard", "memory"}) {
    if (is_given(option) && arguments.explains)
      throw BadInput(fmt::format("--{}: it does not go with --explain", option));
  }
}

}  // namespace

Names compiler_words(Names words) {
  if (words != Names{"--help"}) words.insert(words.begin(), "--");
  return words;
}

Names launcher_words(Names words) {
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (*word == "-np" || *word == "-n") *word = "--np";
    if (word->ends_with(".yaml") || word->ends_with(".yml")) {
      if (!word->starts_with('-')) word->insert(0, "--config=");
    } else if (!word->starts_with('-')) {
      words.insert(word, "--");
      break;
    } else if (word->starts_with("--") && takes_value(word->substr(2)) && word + 1 != words.end()) {
      ++word;
    }
  }
  return words;
}

Status mpicc_command(const Arguments& arguments) {
  return compile("MPESIM_CC", "cc", arguments.operands);
}

Status mpicxx_command(const Arguments& arguments) {
  return compile("MPESIM_CXX", "c++", arguments.operands);
}

Status mpirun_command(const Arguments& arguments) {
  check_options(arguments);
  if (!arguments.linked) hand_over(arguments);
  Arguments as_run = as_config(arguments);
  const Experiment experiment = experiment_of(as_run);
  as_run.run_executable = [linked = arguments.linked, output = route_output(experiment, as_run)](
                              Run& run) { linked(run, output); };
  return as_run.explains ? explain_experiment(experiment, as_run)
                         : run_experiment(experiment, as_run);
}

}  // namespace mpesim
