#include "sim/sweep/dask_cluster.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "sim/system/python.h"

namespace mpesim {

DaskCluster::DaskCluster(const Experiment& experiment, const RunOptions& options, Manifest manifest,
                         const std::string& address)
    : config_(experiment) {
  if (!experiment.leaves_that_are(Shape::Role::secret).empty()) {
    throw BadInput(
        "--dask: a cipher's key never leaves this machine; run it here, or remove `cipher.key`, of "
        "which only the length of RSA's decides any time (give that as `cipher.bits`)");
  }
  if (!local_changes(experiment).empty())
    throw BadInput(
        "--dask: the Verilog in MPESIM_RTL is not sent along; run it here, or in shards");
  constexpr std::string_view socket_scheme = "fd://";
  struct stat status {};
  if (!address.starts_with(socket_scheme)) {
    dispatcher_ = start_python("dask_link", {address});
  } else if (const int socket = std::atoi(&address[socket_scheme.size()]);
             socket > STDERR_FILENO && fstat(socket, &status) == 0 && S_ISSOCK(status.st_mode)) {
    inherited_.emplace(socket);
  } else {
    throw BadInput("--dask: give a scheduler's address, such as tcp://scheduler:8786");
  }
  pack(manifest);
  Names words;
  for (const std::string& plugin : saved_plugins(".", manifest.run))
    words.push_back("--plugin=" + plugin);
  if (options.timeout) words.push_back(fmt::format("--timeout={}", *options.timeout));
  exchange({{"folder", bundle_.path().string()},
            {"words", words},
            {"annexes", options.each_run.details}});
}

void DaskCluster::pack(Manifest& manifest) const {
  std::filesystem::create_directory(bundle_.path() / "inputs");
  for (const auto& [name, source] : manifest.inputs)
    write_file(bundle_.path() / name, source->text);
  for (int count = 0; const std::string& path : config_.paths_of(Shape::Role::input_file)) {
    const std::string name = fmt::format("data{}", ++count);
    std::filesystem::create_symlink(path, bundle_.path() / name);
    manifest.run["files"][path] = name;
  }
  write_file(bundle_.path() / "run.json", dump(manifest.run, 2));
}

Json DaskCluster::exchange(const Json& message) {
  Connection& connection = inherited_ ? *inherited_ : dispatcher_->connection();
  connection.send(dump(message));
  const std::optional<std::string> line = connection.receive();
  Json reply = line ? Json::parse(*line) : Json("the link to the cluster has ended");
  if (reply.is_string()) throw std::runtime_error("--dask: " + text_of(reply));
  return reply;
}

std::vector<FinishedPoint> DaskCluster::collect() {
  std::vector<FinishedPoint> finished;
  for (const Json& line : exchange(std::exchange(requested_, Json::array()))) {
    FinishedPoint& point = finished.emplace_back(FinishedPoint::from_line(text_of(line)).value());
    // A swept path is as the user typed it only here.
    std::ranges::move(config_.cells_of(point.index), point.row.begin());
  }
  return finished;
}

}  // namespace mpesim
