#include <fmt/core.h>

#include <array>

#include "sim/reproduce/rows.h"

namespace mpesim {
namespace {

/// Tables 3 to 5: milliseconds for 1, 2, 4 ... 64 MB.
struct CipherTimes {
  std::string_view cipher;
  std::array<double, 7> one_thread;
  std::array<double, 7> four_threads;
};

constexpr std::array<CipherTimes, 3> bui_times{{
    {"aes128",
     {64.23, 118.59, 230.39, 455.22, 912.86, 1851.16, 3798.15},
     {35.80, 61.44, 112.72, 216.37, 416.25, 843.74, 1629.91}},
    {"des",
     {90.53, 177.97, 347.27, 699.05, 1398.91, 2769.94, 5627.24},
     {44.19, 76.67, 140.28, 271.78, 541.06, 1082.18, 2136.39}},
    {"3des",
     {201.91, 401.41, 817.61, 1617.32, 3220.44, 6431.65, 12812},
     {72.31, 135.38, 264.61, 520.43, 1169.88, 2025.93, 4069.99}},
}};

Reproduction reproduce_bui(const RunOptions& options) {
  const Rows rows(options, "bui2022");
  Reproduction found;
  double improvements = 0;
  for (const auto& [cipher, one_thread, four_threads] : bui_times) {
    for (std::size_t step = 0; step < one_thread.size(); ++step) {
      const int mb = 1 << step;
      const Json keys{{"cipher.algorithm", cipher}, {"cipher.size", mb << 20}};
      const auto time_on = [&](int threads) {
        Json point = keys;
        point["cipher.threads"] = threads;
        return rows.at(point, "time_ms");
      };
      const bool fit_size = mb == 2 || mb == 32;
      const Claim::Basis parallel = fitted_if(fit_size && cipher == "des");
      const bool outlier = cipher == "3des" && mb == 16;
      const double improvement = percent_saved(time_on(1), time_on(4));
      const std::string what = fmt::format("{}, {} MB", cipher, mb);
      found.claims.insert(
          found.claims.end(),
          {{what + ", 1 thread (ms)", fitted_if(fit_size), one_thread.at(step), time_on(1), 0.06},
           ungated({what + ", 4 threads (ms)", parallel, four_threads.at(step), time_on(4), 0.06},
                   outlier),
           ungated(within(3.5,
                          {what + ", improvement (%)", parallel,
                           percent_saved(one_thread.at(step), four_threads.at(step)), improvement}),
                   outlier)});
      improvements += improvement;
    }
  }
  found.claims.push_back(
      within(1, {"Mean improvement (%)", Claim::Basis::held_out, 59.09, improvements / 21}));
  found.notes = {
      "Four-thread 3DES at 16 MB is not gated: it is an outlier in the paper, whose 8 and 32 MB\n"
      "rows put it at 1022 ms. Improvements are worked out from the paper's times.",
      "The paper's four cores are identical, so it never measured the speed and cache splits."};
  return found;
}

constexpr std::array<std::string_view, 1> bui_figures{"bui2022"};

}  // namespace

extern const Paper bui2022{
    "bui2022",
    "P. Bui, M. Le, B. Hoang, N. Ngoc and H. Pham, \"Data Partitioning and Asynchronous Processing "
    "to Improve the Embedded Software Performance on Multicore Processors\", 2022",
    Paper::Part::cores, reproduce_bui, bui_figures};

}  // namespace mpesim
