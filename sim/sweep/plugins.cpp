#include "sim/sweep/plugins.h"

#include <fmt/format.h>

#include <csignal>

#include "models/collective/broadcasts.h"
#include "sim/system/python.h"

namespace mpesim {

Json Plugins::receive() {
  if (const std::optional<std::string> line = host_->connection().receive())
    return Json::parse(*line);
  const int status = std::exchange(host_, nullptr)->wait();
  const std::string why = status == -SIGALRM
                              ? fmt::format(
                                    "--plugin: {} had not loaded within --timeout; raise that, "
                                    "or do less when the file is imported",
                                    fmt::join(files_, ", "))
                              : "the Python process that runs plugins " + describe_end(status);
  return greeting_ = {{"error", why}};
}

void Plugins::start() {
  if (files_.empty() || !greeting_.is_null()) return;
  host_ = start_python("plugin_host", files_);
  host_->connection().send(dump({{"timeout", timeout_ ? Json(*timeout_) : Json()}}));
  greeting_ = receive();
}

PluginContents Plugins::contents() {
  if (files_.empty()) return {};
  start();
  if (greeting_.contains("error")) throw BadInput(text_of(greeting_["error"]));

  Names taken = names_in(broadcast_algorithms());
  Names names;
  for (const Json& it : greeting_["algorithms"]) {
    const std::string& name = names.emplace_back(it["name"]);
    if (std::ranges::count(taken, folded(name)) > 0) {
      throw BadInput(fmt::format("{}: there is already an algorithm named {}; rename the function",
                                 text_of(it["place"]), name));
    }
    taken.push_back(folded(name));
  }
  return {names, greeting_["imports"]};
}

Environment::Proposal Plugins::ask(const std::string& name, const Snapshot& snapshot,
                                   const Machine& machine) {
  // A plugin sees the members of a group numbered from 0.
  Json remaining = Json::array();
  for (const Bytes left : snapshot.remaining) remaining.push_back(left.value);
  const auto member = [&](const Json& number) {
    return snapshot.group.members().at(number.get<std::size_t>());
  };

  start();
  Json answer = greeting_.contains("error") ? greeting_ : Json::object();
  if (answer.empty()) {
    host_->connection().send(dump({{"name", folded(name)},
                                   {"seed", machine.seed},
                                   {"root", snapshot.group.index_of(snapshot.root)},
                                   {"size", snapshot.size.value},
                                   {"remaining", remaining}}));
    answer = receive();
  }
  if (answer.contains("error") && !failure_) failure_ = text_of(answer["error"]);
  if (answer.contains("order")) {
    std::vector<NodeId> order;
    for (const Json& number : answer["order"]) order.push_back(member(number));
    return order;
  }
  if (!answer.contains("transfers")) throw WrongAlgorithm(text_of(answer.front()));
  std::vector<Transfer> transfers;
  for (const Json& it : answer["transfers"]) {
    transfers.push_back({member(it[0]),
                         member(it[1]),
                         {Bytes{it[2].get<std::uint64_t>()}, Bytes{it[3].get<std::uint64_t>()}}});
  }
  return transfers;
}

}  // namespace mpesim
