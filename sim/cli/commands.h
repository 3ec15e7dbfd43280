#pragma once

#include <cstdint>

#include "sim/cli/arguments.h"

namespace mpesim {

enum class Status : std::uint8_t { done = 0, failure = 1, bad_input = 2, point_failed = 3 };

Status run_command(const Arguments& arguments);
Status merge_command(const Arguments& arguments);
Status batch_command(const Arguments& arguments);
Status means_command(const Arguments& arguments);
Status columns_command(const Arguments& arguments);
Status explain_command(const Arguments& arguments);
Status check_command(const Arguments& arguments);
Status export_command(const Arguments& arguments);
Status plot_command(const Arguments& arguments);
Status reproduce_command(const Arguments& arguments);
Status synth_command(const Arguments& arguments);
Status list_command(const Arguments& arguments);
Status init_command(const Arguments& arguments);
Status schema_command(const Arguments& arguments);
Status completion_command(const Arguments& arguments);

struct Command {
  std::string name;
  std::string operand;  ///< In brackets if it may be left out, and with dots if it may repeat.
  std::string summary;
  Names options;
  Status (*run)(const Arguments&);
};

const std::vector<Command>& commands();

/// What `mpesim list` takes.
Names topic_names();

/// Does what the words after the program's name say, and returns the exit status.
int run_command_line(const Names& words);

}  // namespace mpesim
