#include <fmt/core.h>

#include "models/core/named.h"
#include "sim/config/point.h"

namespace mpesim {
namespace {

Type<std::uint64_t> core_threads() { return type::whole(1, 64); }
Type<Bytes> core_cache() { return type::bytes(1); }
Type<double> core_ipc() { return type::real(0.001, 1000); }
Type<double> core_slowdown() { return type::real(0, 100); }

Type<CoreChoice> one_core() {
  const std::string keys = schema::record_of({{"clock", type::hertz().shape},
                                              {"threads", core_threads().shape},
                                              {"cache", core_cache().shape},
                                              {"ipc", core_ipc().shape},
                                              {"slowdown", core_slowdown().shape}});
  return {{"a core", keys}, [](const Field& field) {
            Record core(field, {"clock", "threads", "cache", "ipc", "slowdown"});
            const CoreChoice choice{
                core.optional("clock", type::hertz()), core.optional("threads", core_threads()),
                core.optional("cache", core_cache()), core.optional("ipc", core_ipc()),
                core.optional("slowdown", core_slowdown())};
            return Parsed<CoreChoice>{choice, core.spelling};
          }};
}

void check_cores_are_used(Point& point) {
  if (point.workload == "cipher" || point.workload == "packets") return;
  point.refuse("cores", fmt::format("only `cipher` and `packets` use it, and a {} is timed in bus "
                                    "cycles; remove it",
                                    point.workload));
}

Type<int> process_node() {
  Names names;
  for (const int nm : process_nodes_nm) names.push_back(std::to_string(nm));
  return {{either(names), dump({{"enum", process_nodes_nm}})}, [names](const Field& field) {
            const std::uint64_t nm = read_whole(field, Quantity::count, either(names));
            if (std::ranges::count(names, std::to_string(nm)) == 0) field.expected(either(names));
            return Parsed<int>{static_cast<int>(nm), {nm}};
          }};
}

void complete_power(Point& point) {
  std::vector<double>& clocks = point.power.clocks_hz;
  for (const CoreKind& core :
       point.workload == "packets" ? point.packets.job.cores : point.cipher.job.cores) {
    clocks.push_back(core.clock_hz);
  }
  clocks.resize(point.machine.nodes, point.machine.clock_hz);
  if (std::ranges::max(clocks) > max_powered_clock_hz) {
    point.refuse("power", fmt::format("its model has a limit of {} GHz; lower the cores' clock",
                                      max_powered_clock_hz / 1e9));
  }
}

}  // namespace

std::vector<CoreKind> resolve_cores(Point& point, const CoreKind& usual) {
  std::vector<CoreChoice> choices = point.cores.listed;
  if (choices.empty()) {
    point.require("nodes");
    choices.assign(point.machine.nodes, point.cores.every);
  }
  for (const SharedLeaf& leaf : point.given) {
    if (point.cores.listed.empty() || !leaf->key.name.starts_with("cores.")) continue;
    point.refuse(leaf->key.name, "`cores` is a list here; set this in its items, or sweep `cores`");
  }
  if (point.has("nodes") && std::cmp_not_equal(choices.size(), point.machine.nodes)) {
    point.refuse("cores", fmt::format("it lists {}, but `nodes` is {}; list one for each node",
                                      counted(choices.size(), "core"), point.machine.nodes));
  }
  point.machine.nodes = static_cast<int>(choices.size());

  std::vector<CoreKind> cores;
  cores.reserve(choices.size());
  for (const CoreChoice& it : choices) {
    cores.push_back({it.clock_hz.value_or(usual.clock_hz), it.threads.value_or(usual.threads),
                     it.cache.value_or(usual.cache), it.ipc.value_or(usual.ipc),
                     it.slowdown.value_or(usual.slowdown)});
  }
  return cores;
}

Section cores_section() {
  const auto one_for_each_node = [](std::vector<CoreChoice> cores, const Field& field) {
    if (cores.empty() || cores.size() > max_nodes) {
      field.refuse(fmt::format("list from 1 to {} cores", with_commas(max_nodes)));
    }
    return cores;
  };
  return {
      "cores",
      Section::Role::optional,
      {{{"cores", "", "Cores",
         "In place of the keys below: a map of them for each node. It supplies `nodes`"},
        type::mapped(type::list("a map such as `{clock: 1 GHz}`, or a list with one for each node",
                                one_core()),
                     one_for_each_node),
        [](Point& point, const auto& cores) { point.cores.listed = cores; }},
       {{"cores.clock", "", "Core clock", "The bus's by default; 1 GHz for `packets`"},
        type::hertz(),
        [](Point& point, const auto& clock) { point.cores.every.clock_hz = clock; }},
       {{"cores.threads", "", "Threads a core", "Hardware threads: 1 by default; 4 for `packets`"},
        core_threads(),
        [](Point& point, const auto& threads) { point.cores.every.threads = threads; }},
       {{"cores.cache", "", "Cache",
         "32 KiB by default. It weights the `cache` and `aggregate` partitions, and costs no time"},
        core_cache(),
        [](Point& point, const auto& cache) { point.cores.every.cache = cache; }},
       {{"cores.ipc", "", "Relative work a cycle",
         "Divides every cycle cost on this core; 1 by default"},
        core_ipc(),
        [](Point& point, const auto& ipc) { point.cores.every.ipc = ipc; }},
       {{"cores.slowdown", "", "Slowdown",
         "The share by which each other running thread lengthens a thread's time: 0.234 by "
         "default; 0.1358 for `packets`"},
        core_slowdown(),
        [](Point& point, const auto& share) { point.cores.every.slowdown = share; }}},
      check_cores_are_used};
}

Section power_section() {
  return {
      "power",
      Section::Role::optional,
      {{{"power.chip", "i7", "Chip",
         "Whose power each core draws a share of. It does not change the time"},
        type::choice(names_in(chips())),
        [](Point& point, const auto& name) {
          point.power.technology.chip = &named(chips(), name);
        }},
       {{"power.process_nm", "22", "Process (nm)", "The process node"},
        process_node(),
        [](Point& point, const auto& nm) { point.power.technology.process_nm = nm; }},
       {{"power.gating", "false", "Power gating",
         "Whether gating cuts subthreshold leakage, to about half"},
        type::flag(),
        [](Point& point, const auto& gating) { point.power.technology.gating = gating; }},
       {{"power.current_follows_clock", "false", "Current follows clock",
         "Whether the current density of electromigration grows with the clock"},
        type::flag(),
        [](Point& point, const auto& follows) { point.power.current_follows_clock = follows; }}},
      complete_power};
}

}  // namespace mpesim
