#include "sim/workloads/traffic/tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "models/core/bus_settings.h"
#include "sim/config/values/csv.h"

namespace mpesim {
namespace {

constexpr std::size_t max_table_mib = 128;

CsvColumn source_column() { return {{"source", "src", "from", "sender"}}; }
CsvColumn destination_column() { return {{"destination", "dst", "dest", "to", "receiver"}}; }

/// Rows that have the same ends add up.
class FlowRows {
 public:
  /// The row has a source, a destination and a rate.
  Json add(CsvRow row) {
    const NodeId from = node_.read(row[0]).value;
    const NodeId to = node_.read(row[1]).value;
    const double rate = rate_.read(row[2]).value;
    table_.node.see(std::max(from, to), row[0]);
    if (rate > 0) rates_[{from, to}] += rate;
    return {from.value, to.value, rate};
  }

  FlowTable table(const Field& field) {
    if (rates_.empty()) field.refuse("it has no flow with a rate above 0; add one");
    std::vector<Flow> flows;
    double of_source = 0;
    for (const auto& [ends, rate] : rates_) {
      of_source = !flows.empty() && flows.back().from == ends.first ? of_source + rate : rate;
      if (of_source > table_.busiest_rate) {
        table_.busiest_source = ends.first;
        table_.busiest_rate = of_source;
      }
      table_.total_rate += rate;
      flows.push_back({ends.first, ends.second, rate});
    }
    table_.flows = std::make_shared<std::vector<Flow>>(std::move(flows));
    return table_;
  }

 private:
  Type<NodeId> node_ = type::node();
  Type<double> rate_ = type::real(0, 1);
  FlowTable table_;
  std::map<std::pair<NodeId, NodeId>, double> rates_;
};

std::vector<Field> cells_of_flow(const Field& flow) {
  if (flow.value.is_map()) {
    const Record record(flow, {"source", "destination", "rate"});
    return {record.at("source"), record.at("destination"), record.at("rate")};
  }
  const std::string_view what = "a flow, as [source, destination, rate]";
  std::vector<Field> cells = flow.items(what);
  if (cells.size() != 3) flow.expected(what);
  return cells;
}

}  // namespace

PacketTrace read_packet_trace(const SharedSource& source) {
  const std::array<CsvColumn, 4> columns{{{{"cycle", "cycles"}},
                                          source_column(),
                                          destination_column(),
                                          {{"words", "flits", "packet_words"}, true}}};
  const auto cycle = type::cycles(0);
  const auto node = type::node();
  const auto words = type::count(1, max_packet_words);

  PacketTrace trace;
  std::vector<TracedPacket> packets;
  read_csv(source, columns, [&](CsvRow row) {
    const TracedPacket packet{cycle.read(row[0]).value, node.read(row[1]).value,
                              node.read(row[2]).value,
                              row[3].value.is_null() ? 0 : words.read(row[3]).value};
    trace.cycle.see(packet.born, row[0]);
    trace.node.see(std::max(packet.from, packet.to), row[1]);
    trace.words.see(packet.words, row[3]);
    trace.has_every_size &= packet.words != 0;
    packets.push_back(packet);
  });
  if (packets.empty())
    Place{source}.refuse("", "it has no packets; add a row of `cycle,source,destination`");
  std::ranges::stable_sort(packets, {},
                           [](const TracedPacket& it) { return std::pair(it.from, it.born); });
  trace.packets = std::make_shared<std::vector<TracedPacket>>(std::move(packets));
  return trace;
}

namespace type {

Type<FlowTable> flow_table() {
  const std::string what =
      "a list of [source, destination, rate], or the path of a CSV file of them";
  const Shape end = node().shape;
  const Shape rate = real(0, 1).shape;
  const std::string flow =
      schema::any_of(schema::list_of(schema::text_or_number),
                     schema::record_of({{"source", end}, {"destination", end}, {"rate", rate}}));
  return {{what, schema::any_of(schema::text, schema::list_of(flow))}, [what](const Field& field) {
            FlowRows rows;
            if (field.value.is_scalar()) {
              const Attachment file = attach(field, field.text(what), max_table_mib);
              const std::array<CsvColumn, 3> columns{
                  {source_column(), destination_column(), {{"rate"}}}};
              read_csv(file.source, columns, [&](CsvRow row) { rows.add(row); });
              return Parsed<FlowTable>{rows.table(field), {file.path, {}, {file}}};
            }
            Json written = Json::array();
            for (const Field& it : field.items(what))
              written.push_back(rows.add(cells_of_flow(it)));
            return Parsed<FlowTable>{rows.table(field), {written}};
          }};
}

Type<PacketTrace> packet_trace() {
  const std::string what = "the path of a CSV file";
  return {{what, schema::text}, [what](const Field& field) {
            const Attachment file = attach(field, field.text(what), max_table_mib);
            return Parsed<PacketTrace>{read_packet_trace(file.source), {file.path, {}, {file}}};
          }};
}

Type<std::vector<PacketSize>> packet_mix() {
  const std::string what = "a map from words to a share of the packets, such as {1: 0.7, 9: 0.3}";
  const Type<double> share = real(0, 1'000'000);
  return {{what,
           fmt::format(R"({{"type": "object", "additionalProperties": {}}})", share.shape.schema)},
          [=](const Field& field) {
            std::map<int, double> shares;
            for (const auto& [key, value] : field.entries(what)) {
              const int words = count(1, max_packet_words).read({key, field.key}).value;
              const Field entry = field.child(value, std::to_string(words));
              if (!shares.emplace(words, share.read(entry).value).second)
                entry.refuse("given twice; keep one");
            }
            double total = 0;
            for (const auto& [words, part] : shares) total += part;
            if (total == 0) field.refuse("no size has a share above 0; give one");

            Parsed<std::vector<PacketSize>> mix{{}, {Json::object()}};
            for (const auto& [words, part] : shares) {
              if (part > 0) mix.value.push_back({words, part / total});
              mix.spelling.cell[std::to_string(words)] = part;
            }
            return mix;
          }};
}

}  // namespace type
}  // namespace mpesim
