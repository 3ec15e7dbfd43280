#include "models/bus/network/switch_allocator.h"

namespace mpesim {

SwitchPaths SwitchAllocator::allocate(const VirtualChannels& channels,
                                      std::span<SwitchPath> paths) {
  round_.next();
  const Round round = round_;
  SwitchPaths bidders = bidders_.pick(paths, [&](const SwitchPath& it) {
    // A product, since `&&` would be a branch.
    return channels.flits_in(it.input) * channels.credits(it.output) != 0;
  });

  for (SwitchPath* const it : bidders) {
    Input& input = inputs_[it->in_port];
    it->bid = round.bid(input.among_outputs.turn_of(it->to.port) << turn_bits |
                        input.among_channels.turn_of(it->from.vc));
    input.contest.enter(it->bid);
  }
  bidders = bidders_.pick(
      bidders, [&](const SwitchPath& it) { return inputs_[it.in_port].contest.is_won_by(it.bid); });

  for (SwitchPath* const it : bidders) {
    Output& output = outputs_[it->out_port];
    it->bid = round.bid(output.among_inputs.turn_of(it->from.port));
    output.contest.enter(it->bid);
  }
  return bidders_.pick(bidders, [&](const SwitchPath& it) {
    return outputs_[it.out_port].contest.is_won_by(it.bid);
  });
}

}  // namespace mpesim
