#include "sim/backends/rtl/synthesis.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/backends/rtl/sources.h"
#include "sim/system/cache.h"
#include "sim/system/tool.h"

namespace mpesim {
namespace {

using Parameters = std::map<std::string, int>;

CachedFile report_on(const std::string& module, const Parameters& parameters,
                     const std::string& version, const std::string& notice = {}) {
  const RtlSources& sources = RtlSources::get();
  std::string script =
      fmt::format("read_verilog -sv {}; chparam", fmt::join(sources.machine(), " "));
  for (const auto& [name, value] : parameters) script += fmt::format(" -set {} {}", name, value);
  script += fmt::format(" {0}; synth -flatten -noabc -top {0}; script gates.ys", module);
  const auto make = [script, &sources](const Path& folder) {
    sources.write_into(folder);
    run_tool({"yosys", "-q", "-p", script}, folder);
  };
  return {"gates.txt", version + script + sources.contents(), notice, make};
}

GateCount read_gates(const CachedFile& file) {
  constexpr double transistors_of_nand = 4;
  const std::string report = read_input(file.get(), 1);
  const auto number_after = [&](std::string_view label) {
    const std::size_t place = report.find(label);
    if (place == std::string::npos)
      throw std::runtime_error(fmt::format("{} lacks \"{}\"", file.get().string(), label));
    return std::stoi(report.substr(place + label.size()));
  };
  const bool is_clocked = report.find("$_DFF_P_") != std::string::npos;
  return {number_after("number of transistors:") / transistors_of_nand,
          is_clocked ? number_after("$_DFF_P_") : 0, number_after("(length=")};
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
