#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/cli/commands.h"
#include "sim/config/sweep/shipped.h"
#include "sim/config/yaml/field.h"
#include "sim/reproduce/papers.h"
#include "sim/sweep/host_catalogue.h"
#include "sim/system/console.h"

namespace mpesim {
namespace {

constexpr std::string_view script = R"(_mpesim() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD-1]}} options= names= files=
  [[ $before == = && ${{COMP_WORDS[COMP_CWORD-2]}} == --* ]] && before=${{COMP_WORDS[COMP_CWORD-2]}}
  case ${{COMP_WORDS[1]}} in
{commands}  esac
  case $before in
    --set | --sweep)
      compopt -o nospace 2>/dev/null
      names="{keys}" ;;
    --format) names="table csv json" ;;
    --model) names="{models}" ;;
    = | {other_values}) return ;;
    *) [[ $typed == -* ]] && names=$options || files=yes ;;
  esac
  ((COMP_CWORD == 1)) && names="{command_names} --help --version"
  COMPREPLY=($(compgen -W "$names" -- "$typed"))
  if [[ " {take_configs} " == *" ${{COMP_WORDS[1]}} "* && -n $files && $COMP_CWORD -gt 1 ]]; then
    local IFS=$'\n'
    compopt -o filenames 2>/dev/null
    COMPREPLY+=($(compgen -f -- "$typed"))
  fi
}}
complete -o default -F _mpesim mpesim
)";

Names operands_of(const Command& command) {
  if (command.operand == "[CONFIG]" || command.name == "init") return names_in(shipped_configs());
  if (command.name == "reproduce") return names_in(papers());
  if (command.name == "list") return topic_names();
  return command.name == "completion" ? Names{"bash", "zsh"} : Names{};
}

Names settable_keys() {
  Names keys;
  for (const Section& section : host_catalogue().keys().sections()) {
    for (const Key& key : section.keys) {
      const std::size_t entry = key.name.find('*');
      keys.push_back(entry != std::string::npos ? key.name.substr(0, entry) : key.name + '=');
    }
  }
  return keys;
}

}  // namespace

Status completion_command(const Arguments& arguments) {
  const Names shells{"bash", "zsh"};
  if (std::ranges::count(shells, *arguments.operand) == 0)
    throw BadInput("the shell " + unknown_name(*arguments.operand, shells));

  std::string cases;
  Names take_configs;
  std::set<std::string> valued;
  for (const Command& command : commands()) {
    Names options{"--help"};
    for (const std::string& option : command.options) {
      options.push_back("--" + option);
      if (takes_value(option)) valued.insert(options.back());
    }
    cases += fmt::format("    {}) options=\"{}\" names=\"{}\" ;;\n", command.name,
                         fmt::join(options, " "), fmt::join(operands_of(command), " "));
    if (command.operand == "[CONFIG]") take_configs.push_back(command.name);
  }
  if (*arguments.operand == "zsh") show("autoload -U +X bashcompinit && bashcompinit\n");
  show(fmt::format(script, fmt::arg("commands", cases),
                   fmt::arg("keys", fmt::join(settable_keys(), " ")),
                   fmt::arg("models", fmt::join(names_in(host_catalogue().backends()), " ")),
                   fmt::arg("other_values", fmt::join(valued, " | ")),
                   fmt::arg("command_names", fmt::join(names_in(commands()), " ")),
                   fmt::arg("take_configs", fmt::join(take_configs, " "))));
  return Status::done;
}

}  // namespace mpesim
