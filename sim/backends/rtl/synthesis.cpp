#include "sim/backends/rtl/synthesis.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "sim/backends/rtl/sources.h"
#include "sim/common/json.h"
#include "sim/system/cache.h"
#include "sim/system/tool.h"

namespace mpesim {
namespace {

using Parameters = std::map<std::string, int>;

// Unlike `Json`, this finds a key without a search, and a netlist has a key for every gate.
using YosysJson = nlohmann::json;

YosysJson read_json(const Path& path) {
  constexpr std::size_t most_mib = 1024;
  return YosysJson::parse(read_input(path, most_mib));
}

bool is_flip_flop(const YosysJson& cell) {
  return cell.at("type").get<std::string>().starts_with("$_DFF_");
}

/// The numbers of the wires at a cell's inputs, or at its outputs. A constant has none.
std::vector<int> wires_of(const YosysJson& cell, const std::string& direction) {
  std::vector<int> wires;
  for (const auto& [port, bits] : cell.at("connections").items()) {
    if (cell.at("port_directions").at(port) != direction) continue;
    for (const YosysJson& bit : bits) {
      if (bit.is_number()) wires.push_back(bit);
    }
  }
  return wires;
}

/// Removes the gates that no other gate drives, layer after layer, and counts the layers.
int depth_of(const YosysJson& cells) {
  std::map<int, std::vector<int>> inputs_behind;
  for (const YosysJson& cell : cells) {
    if (is_flip_flop(cell)) continue;
    for (const int wire : wires_of(cell, "output")) inputs_behind[wire] = wires_of(cell, "input");
  }
  int depth = 0;
  for (; !inputs_behind.empty(); ++depth) {
    std::vector<int> layer;
    for (const auto& [wire, inputs] : inputs_behind) {
      if (std::ranges::none_of(inputs, [&](int it) { return inputs_behind.contains(it); }))
        layer.push_back(wire);
    }
    if (layer.empty()) throw std::runtime_error("its gates form a loop");
    for (const int wire : layer) inputs_behind.erase(wire);
  }
  return depth;
}

GateCount count_gates(const Path& folder) {
  constexpr double transistors_of_nand = 4;
  const YosysJson design = read_json(folder / "stat.json").at("design");
  // It ends in a + if there are cells of no known size.
  const std::string transistors = design.at("estimated_num_transistors");
  if (transistors.find_first_not_of("0123456789") != std::string::npos) {
    throw std::runtime_error("it lacks the size of one of these cells: " +
                             design.at("num_cells_by_type").dump());
  }
  const YosysJson modules = read_json(folder / "netlist.json").at("modules");
  if (modules.size() != 1) throw std::runtime_error("it is not one flat module");
  const YosysJson& cells = modules.front().at("cells");
  return {std::stod(transistors) / transistors_of_nand,
          static_cast<int>(std::count_if(cells.begin(), cells.end(), is_flip_flop)),
          depth_of(cells)};
}

CachedFile report_on(const std::string& module, const Parameters& parameters,
                     const std::string& version, const std::string& notice = {}) {
  const RtlSources& sources = RtlSources::get();
  std::string script =
      fmt::format("read_verilog -sv {}; chparam", fmt::join(sources.machine(), " "));
  for (const auto& [name, value] : parameters) script += fmt::format(" -set {} {}", name, value);
  // Later versions of Yosys leave a $scopeinfo cell, which is no hardware, for each flattened
  // module.
  script += fmt::format(
      " {0}; synth -flatten -noabc -top {0}; script gates.ys; delete t:$scopeinfo; "
      "tee -o stat.json stat -json -tech cmos; write_json netlist.json",
      module);
  const auto make = [=, &sources](const Path& folder) {
    sources.write_into(folder);
    run_tool({"yosys", "-q", "-p", script}, folder);
    try {
      const GateCount count = count_gates(folder);
      write_file(folder / "gates.json", dump({count.gates, count.flip_flops, count.depth}));
    } catch (const std::exception& error) {
      throw std::runtime_error(fmt::format("cannot count gates from what {} left in {}: {}",
                                           version, folder.string(), error.what()));
    }
  };
  return {"gates.json", version + script + sources.contents(), notice, make};
}

GateCount read_gates(const CachedFile& file) {
  const YosysJson count = read_json(file.get());
  return {count.at(0), count.at(1), count.at(2)};
}

}  // namespace

std::map<Design, DesignCost> synthesise(const std::set<Design>& designs, int jobs) {
  const std::string version = run_tool({"yosys", "-V"}).at(0);
  std::vector<CachedFile> engines;
  std::vector<CachedFile> ports;
  std::vector<CachedFile> registers;
  for (const Design& it : designs) {
    engines.push_back(report_on("mpe", it.parameters(), version, "Synthesising " + it.describe()));
    ports.push_back(
        report_on("crossbar_port", {{"Nodes", it.nodes}, {"Slots", it.slots}}, version));
    registers.push_back(report_on("status_register",
                                  {{"Nodes", it.nodes},
                                   {"StatusBits", it.status_bits},
                                   {"Algorithm", it.algorithm},
                                   {"Copies", it.slots}},
                                  version));
  }
  for (const auto* files : {&engines, &ports, &registers}) make_all(*files, jobs);

  std::map<Design, DesignCost> costs;
  for (const Design& design : designs) {
    const std::size_t place = costs.size();
    const GateCount port = read_gates(ports[place]);
    const GateCount status = read_gates(registers[place]);
    costs[design] = {
        read_gates(engines[place]),
        {design.nodes * port.gates + status.gates,
         design.nodes * port.flip_flops + status.flip_flops, std::max(port.depth, status.depth)}};
  }
  return costs;
}

}  // namespace mpesim
