#include "sim/results/tables/finished_point.h"

#include <boost/crc.hpp>
#include <fmt/core.h>

namespace mpesim {
namespace {

/// The line is a JSON list of a checksum and the point.
std::string sealed(std::string_view point) {
  boost::crc_32_type checksum;
  checksum.process_bytes(point.data(), point.size());
  return fmt::format("[\"{:08x}\",{}]", checksum(), point);
}

}  // namespace

std::string FinishedPoint::line() const {
  Json parts = Json::array({index, row, details, failure, repeatable});
  if (!warning.empty()) parts.push_back(warning);
  return sealed(dump(parts)) + '\n';
}

std::optional<FinishedPoint> FinishedPoint::from_line(std::string_view line) {
  const std::size_t start = line.find(',') + 1;
  const std::string_view point = line.substr(start, line.size() - start - 1);
  if (sealed(point) != line) return std::nullopt;
  Json parts = Json::parse(point);
  return FinishedPoint{parts.at(0),
                       std::move(parts.at(1).get_ref<Row&>()),
                       parts.at(2).get<Details>(),
                       parts.at(3),
                       parts.at(4),
                       parts.size() > 5 ? parts[5].get<std::string>() : ""};
}

}  // namespace mpesim
