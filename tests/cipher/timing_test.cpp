#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "models/power/broadcast_energy.h"
#include "models/power/chips.h"
#include "models/power/lifetime.h"
#include "tests/cipher/jobs.h"

namespace mpesim {
namespace {

using testing::ElementsAre;

std::vector<std::uint64_t> shares_of(const JobResult& result) {
  std::vector<std::uint64_t> bytes;
  bytes.reserve(result.report.threads.size());
  for (const ThreadShare& share : result.report.threads) bytes.push_back(share.bytes.value);
  return bytes;
}

TEST(CipherTiming, SpeedAndEqualSplitsTakeTheirFormulasToWithinABlock) {
  Rig rig(9);
  EXPECT_TRUE(rc::check([&] {
    const auto pick = [](int least, int beyond) {
      return *rc::gen::resize(100, rc::gen::inRange(least, beyond));
    };
    CipherJob job = plain_job(pick(1, 10), pick(1, 1 << 26));
    job.costs.per_byte = 66;
    double sum = 0;  // Speeds are in bytes a bus cycle.
    double slowest = INFINITY;
    for (CoreKind& core : job.cores) {
      core.clock_hz = pick(50, 3000) * 1e6;
      sum += core.clock_hz / 100e6 / 66;
      slowest = std::min(slowest, core.clock_hz / 100e6 / 66);
    }
    const auto off_by = [&](Partition partition, double speed) {
      job.sharing.partition = partition;
      return std::abs(static_cast<double>(run_job(rig, job, without_data()).cycles()) -
                      static_cast<double>(job.size.value) / speed);
    };
    RC_ASSERT(off_by(Partition::speed, sum) <= 16 / slowest + 1);
    RC_ASSERT(off_by(Partition::equal, slowest * static_cast<double>(job.cores.size())) <=
              16 / slowest + 1);
  }));
}

TEST(CipherTiming, SharesFollowSpeedCacheOrBoth) {
  Rig rig(2);
  CipherJob job = plain_job(2, 1600);
  job.cores = {{.clock_hz = 1e8, .cache = Bytes{900}}, {.clock_hz = 4e8, .cache = Bytes{100}}};
  const auto shares = [&](const Sharing& sharing) {
    job.sharing = sharing;
    return shares_of(run_job(rig, job));
  };
  EXPECT_THAT(shares({Partition::speed}), ElementsAre(320, 1280));
  EXPECT_THAT(shares({Partition::cache}), ElementsAre(1440, 160));
  EXPECT_THAT(shares({Partition::aggregate, 0.8}), ElementsAre(544, 1056));
  EXPECT_THAT(shares({Partition::round_robin, 0, 30}), ElementsAre(960, 640));
  EXPECT_THAT(shares({Partition::dynamic, 0, 1}), ElementsAre(320, 1280));
  EXPECT_THAT(shares({Partition::min_chunk, 0, 100}), ElementsAre(1600));
  EXPECT_THAT(shares({Partition::min_chunk, 0, 99}), ElementsAre(800, 800));
}

TEST(CipherTiming, GuidedChunksShrinkToTheChunkSize) {
  ChunkScheduler scheduler({Partition::guided, 0, 5}, 100, std::vector<ThreadPlacement>(4));
  std::vector<std::uint64_t> sizes;
  for (Chunk chunk; !(chunk = scheduler.next_for(0)).empty();) sizes.push_back(chunk.blocks);
  EXPECT_THAT(sizes, ElementsAre(25, 19, 14, 11, 8, 6, 5, 5, 5, 2));
}

TEST(CipherTiming, FractionsOfABusCycleCarryForward) {
  Rig rig(1);
  CipherJob job = plain_job(1, 16 * 7000);
  job.sharing = {Partition::dynamic};
  for (const auto& [clock, cycles] : {std::pair(7e9, 1600), std::pair(7e8, 16'000)}) {
    job.cores[0].clock_hz = clock;
    EXPECT_EQ(run_job(rig, job).cycles(), cycles);
  }
}

TEST(CipherTiming, ThreadsFillEmptyCoresFirstAndSlowEachOther) {
  Rig rig(2);
  CipherJob job = plain_job(2, 19'200);
  job.cores.assign(2, {.threads = 2, .slowdown = 0.5});
  job.sharing.partition = Partition::equal;
  for (const auto& [threads, cycles] : {std::pair(1, 19'200), {2, 9600}, {3, 9600}, {4, 7200}}) {
    job.threads = threads;
    EXPECT_EQ(run_job(rig, job).cycles(), cycles) << threads;
  }
}

TEST(CipherTiming, AThreadSpeedsUpWhenItsNeighbourEnds) {
  Rig rig(1);
  CipherJob job = plain_job(1, 1600);
  job.cores[0] = {.threads = 2, .slowdown = 0.5};
  job.sharing = {Partition::round_robin, 0, 75};
  const JobResult result = run_job(rig, job);
  EXPECT_EQ(result.report.threads[1].done, Cycles{600});
  EXPECT_EQ(result.cycles(), 600 + 800);
  EXPECT_EQ(result.verdict.nodes[0].computing, Cycles{1400});
}

TEST(CipherTiming, EachCostIsChargedWhereItIsDue) {
  Rig rig(4);
  CipherJob job = plain_job(4, 6400);
  job.costs = {.per_byte = 2,
               .serial_fraction = 0.25,
               .startup = 7,
               .dispatch = 11,
               .per_thread = 100,
               .split_per_byte = 0.5};
  EXPECT_EQ(run_job(rig, job).cycles(), 7 + 400 + 3200 + 3200 + 2400);
  job.sharing = {Partition::dynamic, 0, 50};
  EXPECT_EQ(run_job(rig, job).cycles(), 7 + 400 + 3200 + 3200 + 2400 + 2 * 11);
  job.sharing = {};
  job.threads = 1;
  EXPECT_EQ(run_job(rig, job).cycles(), 7 + 12'800);
}

TEST(CipherTiming, CbcEncryptsOnOneThreadButDecryptsOnAll) {
  Rig rig(4);
  CipherJob job = plain_job(4, 6399);
  job.scheme = scheme_of("aes128", Mode::cbc);
  EXPECT_THAT(shares_of(run_job(rig, job)), ElementsAre(6400));
  job.scheme.direction = Direction::decrypt;
  EXPECT_THAT(shares_of(run_job(rig, job)), ElementsAre(1600, 1600, 1600, 1600));
}

TEST(CipherTiming, DistributedMemoryMovesTheKeyAndEveryShare) {
  Rig rig(3);
  CipherJob job = plain_job(3, 3 * 400 * 16);
  job.distributed = true;
  const std::uint64_t key = rig.cycles(broadcast_of("apoc", 32), on_nodes(3));
  const std::uint64_t transfer = 7 + 1600;
  const JobResult result = run_job(rig, job);
  EXPECT_EQ(result.cycles(), key + 2 * transfer + 6400 + transfer);
  EXPECT_EQ(result.verdict.nodes[0].receive.bytes, Bytes{2 * 6400});
}

TEST(CipherTiming, AShareLongerThanAMessageTravelsInParts) {
  Rig rig(2);
  CipherJob job = plain_job(2, std::uint64_t{5} << 30);
  job.distributed = true;
  const JobResult result = run_job(rig, job, without_data());
  EXPECT_EQ(result.report.threads[1].chunks, 3);
  EXPECT_EQ(result.verdict.nodes[1].transmit.bytes, Bytes{std::uint64_t{5} << 29});
}

TEST(CipherTiming, NewKeysDoNotWaitForComputation) {
  Rig rig(4);
  CipherJob job = plain_job(4, 4 * 10'400);
  job.rekey_every = Cycles{1000};
  const Cycles alone{rig.cycles(broadcast_of("apoc", 32), on_nodes(4))};
  const JobResult result = run_job(rig, job);
  EXPECT_EQ(result.cycles(), 10'400);
  EXPECT_EQ(result.report.rekeys,
            (LatencyFigures{10, static_cast<double>(alone.value), alone, alone}));

  job.distributed = true;
  EXPECT_GT(run_job(rig, job).report.rekeys.worst, Cycles{2600});
}

TEST(CipherTiming, KeysThatComeTooFastAreSkipped) {
  Rig rig(4);
  CipherJob job = plain_job(4, 4096);
  job.distributed = true;
  job.sharing = {Partition::dynamic, 0, 4};
  job.rekey_every = Cycles{1};
  EXPECT_GT(run_job(rig, job).report.skipped_rekeys, 0);
}

TEST(CipherTiming, AKeyDueAfterTheLastCycleIsNoOverrun) {
  Rig rig(2);
  CipherJob job = plain_job(2, 3200);
  job.rekey_every = Cycles{1000};
  for (const auto& [horizon, outcome] : {std::pair(1600, Outcome::ok), {1599, Outcome::limit}}) {
    CipherWorkload workload(job, {});
    EXPECT_EQ(rig.attempt(workload, {.horizon = Cycles(horizon)}).outcome, outcome);
  }
}

TEST(LatencyFigures, TheP99IsTheNearestRank) {
  std::vector<Cycles> samples;
  for (std::uint64_t sample = 200; sample > 0; --sample) samples.emplace_back(sample);
  EXPECT_EQ(LatencyFigures::of(samples), (LatencyFigures{200, 100.5, Cycles{198}, Cycles{200}}));
  EXPECT_EQ(LatencyFigures::of({Cycles{1}, Cycles{5}}).p99, Cycles{5});
}

TEST(Power, EachCoreDrawsItsShareAtItsOwnClock) {
  const Power two = power_of({}, std::array{1.2e9, 2.4e9});
  EXPECT_NEAR(two.dynamic_w, (3.40 + 6.53) / 4, 0.06);
  EXPECT_DOUBLE_EQ(two.leakage_w, 12.51 / 2);
  EXPECT_DOUBLE_EQ(power_of({.gating = true}, std::vector(4, 1e9)).leakage_w, 0.02 + 6.22);
}

TEST(Power, FailureRatesAdd) {
  EXPECT_DOUBLE_EQ(lifetime_at(reference_clock_hz, false).combined(), 1);
  EXPECT_DOUBLE_EQ((Lifetime{0, 1, 2, 4, 4}).combined(), 2);
  EXPECT_NEAR(
      lifetime_at(1.2e9, true).electromigration / lifetime_at(1.2e9, false).electromigration,
      std::pow(2, 1.1), 1e-9);
}

TEST(Power, ABroadcastDrawsParksTotalForEveryFourNodes) {
  EXPECT_NEAR(broadcast_joules({.nodes = 8}, Cycles{100}) * 1e9, 2 * (56.587 + 0.489443), 1e-9);
  EXPECT_NEAR(broadcast_joules({.nodes = 4, .clock_hz = 2e8}, Cycles{100}) * 1e9,
              56.587 + 0.489443 / 2, 1e-9);
}

}  // namespace
}  // namespace mpesim
