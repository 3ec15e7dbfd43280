#include <fmt/core.h>

#include <array>
#include <optional>

#include "sim/reproduce/rows.h"

namespace mpesim {
namespace {

constexpr std::array<int, 20> aes_sizes{64,  128, 192, 256, 320, 384,  448,  512,  576,  640,
                                        704, 768, 832, 896, 960, 1024, 2048, 4096, 8192, 16384};

/// One of the paper's six tables, in milliseconds.
struct AesTimes {
  std::string_view name;                 // Of its case in the config.
  std::optional<double> mean_tolerance;  // In percent, for a table too noisy to gate each time.
  std::array<double, aes_sizes.size()> serial;
  std::array<double, aes_sizes.size()> parallel;
};

constexpr std::array<AesTimes, 6> alessa_times{{
    {"2 cores, encrypt",
     8,
     {57.1,  130,   180.2, 212.5, 278.3, 336.1, 376.3,  415.5,  473.7,  504.5,
      566.6, 619.7, 632.4, 663.2, 823.1, 912.2, 1801.7, 4571.3, 5611.7, 6853.2},
     {40.2, 75.4,  84.8,  139.3, 145, 186.3, 216.8, 236.4,  268.3,  290.9,
      322,  350.1, 365.3, 399.6, 422, 454.4, 778.3, 1079.9, 3721.8, 5033.2}},
    {"2 cores, decrypt",
     8,
     {65.3,  159.1, 201.6, 236.2, 331.1, 354.3, 423.7,  516.6,  553.4,  636.9,
      698.5, 715.4, 759.1, 775.9, 899.4, 964.5, 1942.6, 5784.1, 6917.7, 7720.3},
     {50.5,  58.7,  72.2, 127.6, 135.8, 194.1, 229,   280.5,  299.8,  318.1,
      354.1, 392.4, 439,  463.2, 501.9, 537.4, 880.4, 2117.2, 3924.8, 6540.5}},
    {"4 cores, encrypt",
     std::nullopt,
     {29.2, 37.2, 55.4,  72.7,  90.2,  108.6, 127.5, 145.3, 162.5,  180.4,
      200,  218,  234.4, 252.3, 270.1, 288.5, 575.6, 987.1, 2346.1, 4653},
     {18.9,  21.3, 31.2,  39.2,  49.1,  56,    65.4,  75,    84.1,   93.6,
      102.2, 114,  126.5, 135.6, 141.5, 149.7, 294.8, 601.2, 1183.2, 2359.6}},
    {"4 cores, decrypt",
     std::nullopt,
     {31.1,  50.5,  75.1,  102.1, 128.5, 153.2, 178.4, 202.3,  226.1,  240.6,
      278.4, 302.3, 311.4, 351.8, 377.2, 402.3, 801.2, 1121.1, 3107.2, 5774.3},
     {27.6,  41.3,  61.8,  82.6,  103.8, 123.5, 145.2, 163.6, 182.2,  205.3,
      225.1, 245.6, 258.7, 283.5, 305.1, 324.6, 651.3, 997.3, 2522.3, 3240.2}},
    {"8 cores, encrypt",
     16,
     {19.4, 20.8,  21.2, 25.1,  34.6,  40.3,  52.1,  67.1,  75.3,   83.7,
      98.6, 101.8, 109,  127.6, 138.9, 154.3, 285.8, 578.6, 1157.2, 2109.5},
     {15.5, 17.2, 18.9,  20.6,  27.3,  35.2,  42.7,  50.2,  61.3,   69.8,
      80.1, 90.4, 103.4, 111.2, 119.7, 127.4, 251.3, 521.6, 1020.1, 1769.7}},
    {"8 cores, decrypt",
     std::nullopt,
     {25.5,  46.2,  68.4,  89.8,  111.3, 136.5, 156.8, 180.1,  201.4,  224.2,
      245.3, 268.5, 290.5, 313.5, 335,   358.3, 715.3, 1003.5, 2891.7, 3052.1},
     {21,    32.4,  40.2,  51.7,  59.7, 73.1,  84.4,  95.8,  107.5,  119.9,
      141.8, 146.8, 155.4, 170.3, 181,  194.6, 381.2, 770.5, 2091.3, 2712.5}},
}};

double aes_time(const Rows& rows, const AesTimes& table, int size, bool parallel) {
  return rows.at({{"case", table.name},
                  {"cipher.size", size},
                  {"cipher.threads", parallel ? Json("all") : Json(1)}},
                 "time_ms");
}

void add_aes_times(std::vector<Claim>& claims, const Rows& rows, const AesTimes& table) {
  double errors = 0;
  int held_out = 0;
  for (std::size_t place = 0; place < aes_sizes.size(); ++place) {
    const int size = aes_sizes.at(place);
    const bool fitted = size == 512 || size == 1024;
    const bool in_range = size >= 256 && size <= 2048;
    for (const bool parallel : {false, true}) {
      const double published = (parallel ? table.parallel : table.serial).at(place);
      const double simulated = aes_time(rows, table, size, parallel);
      claims.push_back(ungated(
          {fmt::format("{}, {} B, {} (ms)", table.name, size, parallel ? "parallel" : "serial"),
           fitted_if(fitted), published, simulated, 0.08},
          !in_range || table.mean_tolerance));
      if (fitted || !in_range) continue;
      errors += 100 * std::abs(simulated / published - 1);
      ++held_out;
    }
  }
  if (!table.mean_tolerance) return;
  claims.push_back(within(*table.mean_tolerance,
                          {fmt::format("{}, mean error of {} times (%)", table.name, held_out),
                           Claim::Basis::held_out, 0, errors / held_out}));
}

Reproduction reproduce_alessa(const RunOptions& options) {
  const Rows rows(options, "alessa2019");
  Reproduction found;
  int parallel_wins = 0;
  for (const AesTimes& table : alessa_times) {
    add_aes_times(found.claims, rows, table);
    for (const int size : aes_sizes) {
      parallel_wins +=
          aes_time(rows, table, size, true) < aes_time(rows, table, size, false) ? 1 : 0;
    }
  }
  found.claims.push_back(
      {"Pairs in which parallel beats serial", Claim::Basis::held_out, 120, parallel_wins});
  found.notes = {
      "Sizes below 256 and above 2048 bytes are not gated: there the paper's times are far from\n"
      "linear, and one grows by 6% when the size doubles. The two-core tables and eight-core\n"
      "encryption are noisy, with speed-ups of up to 4.23 on two cores, so only their mean is "
      "gated.",
      "Speed-up does not grow with the cores in the paper's own tables, so each has its own "
      "serial\n"
      "fraction. That describes them, and predicts nothing. Their times imply over 350,000 cycles "
      "a\n"
      "byte, so a unit is probably wrong."};
  return found;
}

constexpr std::array<std::string_view, 1> alessa_figures{"alessa2019"};

}  // namespace

extern const Paper alessa2019{
    "alessa2019",
    "Hasanain Ali Al Essa and Asmaa Shaker Ashoor, \"Enhancing Performance of AES Algorithm Using "
    "Concurrency and Multithreading\", 2019",
    Paper::Part::cores, reproduce_alessa, alessa_figures};

}  // namespace mpesim
