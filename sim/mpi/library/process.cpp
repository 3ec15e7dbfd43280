#include "sim/mpi/library/process.h"

#include <utility>

#include "sim/mpi/host/blocks.h"
#include "sim/system/tool.h"

constinit thread_local std::uint64_t mpesim_blocks_entered = 0;

namespace mpesim::mpi {

Process::Process(World& world, NodeId node)
    : world(world),
      node(node),
      coroutine_(world.settings.stack, [this] { run(); }),
      lead_(world.settings.block_cycles) {
  if (node != NodeId{0}) libc.variables.input = no_input();
  objects.communicators[join(world.communicators.front())]->name = "MPI_COMM_WORLD";
  // MPI_COMM_SELF gets the shared part when it is first used.
  objects.communicators.add(
      std::make_shared<Membership>(Membership{.handle = MPI_COMM_SELF, .name = "MPI_COMM_SELF"}));
}

std::FILE* Process::no_input() {
  static std::FILE* const nothing = std::fopen("/dev/null", "r");
  return nothing;
}

void Process::run() noexcept {
  Names words{world.settings.program};
  words.insert(words.end(), world.settings.arguments.begin(), world.settings.arguments.end());
  exit(world.executable.start(static_cast<int>(words.size()), argv_of(words).data()));
}

void Process::exit(int status) {
  for (auto& handlers = libc.exit_handlers; !handlers.empty();) {
    const auto [handler, argument] = handlers.back();
    handlers.pop_back();
    handler(argument);
  }
  world.executable.run_destructors();
  end(status);
}

void Process::end(int status) {
  count_blocks();
  catch_up();
  status &= 0xFF;
  if (stage == Stage::initialized) {
    fail(Outcome::crashed,
         fmt::format("ended with status {} without calling MPI_Finalize; its last call was {}{}",
                     status, last_site_.name, world.executable.line_of(last_site_.address)),
         status);
  }
  exit_status_ = status;
  while (true) suspend();
}

void Process::fail(Outcome outcome, const std::string& what, int exit_status) {
  world.fail({outcome, fmt::format("rank {} {}", node.value, what), exit_status});
}

void Process::enter() {
  simulators_variables_ = LibcState::Variables::read();
  world.globals.bring_in(node.value);
  libc.variables.write();
  mpesim_blocks_entered = uncounted_blocks_;
  current_ = this;
}

void Process::leave() {
  current_ = nullptr;
  uncounted_blocks_ = mpesim_blocks_entered;
  libc.variables = LibcState::Variables::read();
  simulators_variables_.write();
}

void Process::abandon() {
  if (current_ != nullptr) current_->leave();
}

void Process::advance(Processor& core) {
  core_ = &core;
  while (true) {
    while (!due_.empty()) due_.pop()->advance();
    if (!may_run_) return;
    is_on_own_stack_ = true;
    within([&] { coroutine_.resume(); });
    is_on_own_stack_ = false;
  }
}

void Process::suspend() {
  may_run_ = false;
  coroutine_.suspend();
}

void Process::completed(const Operation& operation) {
  if (operation.id == computation) {
    may_run_ = true;
    return;
  }
  const RequestPointer request = under_way_[operation.id];  // It may finish.
  request->completed(operation);
}

void Process::catch_up() {
  if (lead_.cycles() == Cycles{}) return;
  core_->compute(computation, lead_.take());
  suspend();
}

void Process::start(const RequestPointer& request) {
  catch_up();
  if (free_ids_.empty()) {
    free_ids_.push_back(under_way_.size());
    under_way_.emplace_back();
  }
  request->id = free_ids_.back();
  free_ids_.pop_back();
  under_way_[request->id] = request;
  request->site = site_;
  request->is_active = true;
  request->is_done = false;
  request->start();
}

void Process::finish(Request& request) {
  const RequestPointer kept = std::exchange(under_way_[request.id], nullptr);
  free_ids_.push_back(request.id);
  request.is_done = true;
  may_run_ = may_run_ || request.is_awaited;
  if (!request.is_freed) return;
  try {
    within([&] { request.conclude(); });
  } catch (const Error& error) {
    fail(Outcome::corrupt, fmt::format("made a mistake in a request that it freed: {}", error.why));
  }
}

void Process::wait_for_any(std::span<Request* const> requests) {
  catch_up();
  if (std::ranges::any_of(requests, &Request::is_done)) return;
  awaited_ = requests;
  for (Request* request : requests) request->is_awaited = true;
  suspend();
  for (Request* request : std::exchange(awaited_, {})) request->is_awaited = false;
}

void Process::wait_until_done(Request& request) {
  Request* const only = &request;
  if (!request.is_done) wait_for_any({&only, 1});
}

MPI_Status Process::wait(Request& request) {
  wait_until_done(request);
  request.is_active = false;
  return request.conclude();
}

Cycles Process::read_clock() {
  constexpr int most_same_readings = 100;
  kind_of_call = Profile::Kind::computation;
  same_readings_ = now() == last_reading_ ? same_readings_ + 1 : 0;
  if (same_readings_ >= most_same_readings) spend(world.settings.poll);
  return last_reading_ = now();
}

void Process::count_blocks() {
  profile_.add("computation", Profile::Kind::computation,
               lead_.add_blocks(std::exchange(mpesim_blocks_entered, 0)));
}

// A callback of the program's may make calls within a call. Their time is the outer one's.
Process::Call::Call(Process& process, CallSite site)
    : process_(process), outer_(std::exchange(process.site_, site)) {
  if (outer_.name != nullptr) return;
  if (process.world.is_out_of_time) {
    const std::string line =
        site.address != nullptr ? process.world.executable.line_of(site.address) : "";
    process.fail(Outcome::limit,
                 fmt::format("was calling {}{}, when --timeout ran out", site.name, line));
  }
  process.count_blocks();
  process.kind_of_call = Profile::Kind::point_to_point;
  process.communicator_of_call_ = MPI_COMM_WORLD;
  began_ = process.now();
}

// It is still in the call while it allocates, or a malloc that reads the clock would begin another.
Process::Call::~Call() {
  if (const CallSite& site = process_.site_; outer_.name == nullptr) {
    process_.profile_.add(site.name, process_.kind_of_call, process_.now() - began_);
    if (site.address != nullptr) {
      process_.last_site_ = site;
      process_.profile_.keep_room();
    }
  }
  process_.site_ = outer_;
}

const MembershipPointer& Process::use_communicator(MPI_Comm handle) {
  const MembershipPointer& membership = objects.communicators[handle];
  communicator_of_call_ = handle;
  if (membership->shared == nullptr)
    membership->shared = &world.add_communicator(std::make_shared<Members>(std::vector{node}));
  return membership;
}

Membership& Process::communicator_of_call() const {
  return *objects.communicators[communicator_of_call_];
}

MPI_Comm Process::join(Communicator& communicator, const Membership* parent) {
  const auto membership = std::make_shared<Membership>(
      Membership{.shared = &communicator,
                 .rank = communicator.members->rank_of(node),
                 .error_handler = parent != nullptr ? parent->error_handler : nullptr});
  return membership->handle = objects.communicators.add(membership);
}

}  // namespace mpesim::mpi
