// The folder ping/ and one row make a workload with all that a built-in one has.

#include <gmock/gmock.h>

#include "sim/api/simulator.h"
#include "sim/backends/tlm/tlm.h"
#include "sim/config/keys/schema.h"
#include "sim/experiment/catalogue.h"
#include "sim/workloads/workloads.h"

namespace mpesim {

extern const WorkloadKind ping_workload;

namespace {

const Catalogue& catalogue_with_ping() {
  static const Catalogue catalogue(
      [] {
        std::vector<WorkloadKind> rows = builtin_workloads();
        rows.push_back(ping_workload);
        return rows;
      }(),
      {tlm_backend});
  return catalogue;
}

TEST(NewWorkload, IsSweptAndComparedOnAnyMachine) {
  Simulator simulator(4, catalogue_with_ping());
  const Results results = simulator.run(
      {"{nodes: 4, ping: {peer: 3}, sweep: {ping.rounds: [1, 3]}, baseline: {timing.issue: 11}}"});
  // Each way takes alpha and one word.
  EXPECT_EQ(results.csv(),
            "ping.rounds,outcome,cycles,time_ns,speedup,round_trip_cycles,saved_cycles\n"
            "1,ok,16,160,2.0,16,16\n"
            "3,ok,48,480,2.0,16,48\n");

  const Results loaded = simulator.explain(
      {"{nodes: 4, ping: {peer: 3}, bus: {topology: mesh}, traffic: {measure_cycles: 2000}}"});
  EXPECT_GT(loaded.explanation["round_trip_cycles"], 16);
  EXPECT_GT(loaded.explanation["latency_cycles"], 0);
  EXPECT_THAT(loaded.files.at("events.csv"), testing::HasSubstr("Send of 4 bytes to node 3"));
}

TEST(NewWorkload, IsCheckedAndDocumented) {
  Simulator simulator(4, catalogue_with_ping());
  const auto refusal = [](const char* text) {
    return testing::ThrowsMessage<BadInput>(testing::HasSubstr(text));
  };
  EXPECT_THAT([&] { simulator.run({"{nodes: 2, ping: {peer: 5}}"}); },
              refusal("config:1: ping.peer: there is no node 5"));
  EXPECT_THAT([&] { simulator.run({"{nodes: 2, ping: {runds: 5}}"}); },
              refusal("did you mean rounds?"));
  EXPECT_THAT([&] { simulator.run({"{nodes: 2, ping: {peer: 1}, broadcast: {size: 4}}"}); },
              refusal("a config has one workload"));

  const KeyTable& keys = catalogue_with_ping().keys();
  EXPECT_THAT(key_reference(keys), testing::HasSubstr("## ping (a workload)"));
  EXPECT_EQ(config_schema(keys)["definitions"]["ping.rounds"]["default"], 1);
}

}  // namespace
}  // namespace mpesim
