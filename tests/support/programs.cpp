#include "tests/support/programs.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "models/core/operation.h"

namespace mpesim {
namespace {

Script script_of(const Lines& lines) {
  Script script;
  for (const Line& line : lines) {
    Instruction& instruction = script.instructions.emplace_back(line.instruction);
    if (instruction.kind == Instruction::Kind::repeat) {
      instruction.index += script.instructions.size();
    } else if (line.call) {
      instruction.index = script.calls.size();
      script.calls.push_back(*line.call);
    } else if (instruction.is_wait() && instruction.kind != Instruction::Kind::wait) {
      instruction.index = script.request_lists.size();
      script.request_lists.push_back(line.awaited);
    }
  }
  return script;
}

std::string text_of(const Line& line) {
  using enum Instruction::Kind;
  const Instruction& it = line.instruction;
  switch (it.kind) {
    case compute: return fmt::format("compute {}", it.count);
    case repeat: return fmt::format("repeat {} lines {} times", it.index, it.count);
    case wait: return "wait for all";
    case wait_for: return fmt::format("wait for [{}]", fmt::join(line.awaited, ", "));
    case wait_any: return fmt::format("wait for any of [{}]", fmt::join(line.awaited, ", "));
    case call: return describe(*line.call, it.blocking) + " by " + line.call->algorithm;
    default:
      return describe({.code = it.kind == send   ? Opcode::send
                               : it.kind == recv ? Opcode::recv
                                                 : Opcode::fwd,
                       .peer = it.peer,
                       .next = it.next,
                       .tag = it.tag,
                       .buffer = {Bytes{}, it.size}});
  }
}

}  // namespace

namespace op {

using Kind = Instruction::Kind;

Line send(int to, std::uint64_t size, int tag) {
  return {{.kind = Kind::send, .tag = tag, .peer = NodeId{to}, .size = Bytes{size}}};
}

Line recv(int from, std::uint64_t size, int tag) {
  return {{.kind = Kind::recv, .tag = tag, .peer = NodeId{from}, .size = Bytes{size}}};
}

Line fwd(int from, int to, std::uint64_t size, int tag) {
  Line line = recv(from, size, tag);
  line.instruction.kind = Kind::fwd;
  line.instruction.next = NodeId{to};
  return line;
}

Line compute(std::uint64_t cycles) { return {{.kind = Kind::compute, .count = cycles}}; }

Line call(const Call& call) { return {{.kind = Kind::call}, call}; }

Line wait() { return {{.kind = Kind::wait}}; }

Line wait_for(RequestList requests) { return {{.kind = Kind::wait_for}, {}, std::move(requests)}; }

Line wait_any(RequestList requests) { return {{.kind = Kind::wait_any}, {}, std::move(requests)}; }

Lines sendrecv(Line send, Line recv) {
  send.instruction.request = recv.instruction.request = sendrecv_request;
  return {start(std::move(send)), start(std::move(recv)), wait_for({sendrecv_request})};
}

Line repeat(std::uint64_t times, std::uint32_t lines) {
  return {{.kind = Kind::repeat, .count = times, .index = lines}};
}

Line start(Line line) {
  line.instruction.blocking = false;
  return line;
}

}  // namespace op

std::string text_of(const std::vector<Lines>& nodes) {
  std::string text;
  for (int node = 0; const Lines& lines : nodes) {
    text += fmt::format("node {}:\n", node++);
    for (const Line& line : lines) {
      const Instruction& it = line.instruction;
      text += fmt::format("  {}{}\n", text_of(line),
                          it.blocking ? "" : fmt::format(", as request {}", it.request));
    }
  }
  return text;
}

Program program_of(const std::vector<Lines>& nodes) {
  Program program;
  for (int node = 0; const Lines& lines : nodes) {
    program.listed.emplace(node++, std::make_shared<Script>(script_of(lines)));
  }
  return program;
}

Program graph_of(const std::vector<Lines>& nodes,
                 std::vector<std::vector<Dependency>> dependencies) {
  Program program;
  dependencies.resize(nodes.size());
  for (int node = 0; const Lines& lines : nodes) {
    Script script = script_of(lines);
    std::ranges::sort(dependencies[node]);
    script.dependencies = std::move(dependencies[node]);
    program.listed.emplace(node++, std::make_shared<Script>(std::move(script)));
  }
  return program;
}

}  // namespace mpesim
