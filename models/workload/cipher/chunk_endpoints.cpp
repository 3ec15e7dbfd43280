#include "models/workload/cipher/chunk_endpoints.h"

namespace mpesim {
namespace {

Operation transfer_for(int thread, Opcode code, NodeId peer, Extent buffer) {
  return {.code = code,
          .id = static_cast<OperationId>(thread),
          .peer = peer,
          .tag = thread,
          .buffer = buffer};
}

}  // namespace

void RootEndpoint::send_chunk(int thread, NodeId to, Extent part) const {
  const Extent with_lead{text_at_ + part.offset - lead_, lead_ + part.size};
  core_.post(transfer_for(thread, Opcode::send, to, with_lead));
}

void RootEndpoint::receive_result(int thread, NodeId from, Extent part) const {
  core_.post(transfer_for(thread, Opcode::recv, from, {results_at_ + part.offset, part.size}));
}

void ThreadEndpoint::receive_chunk(Bytes size) const {
  core_.post(transfer_for(thread_, Opcode::recv, cipher_root, {slot_, lead_ + size}));
}

void ThreadEndpoint::send_result(Bytes size) const {
  core_.post(transfer_for(thread_, Opcode::send, cipher_root, {slot_ + lead_, size}));
}

}  // namespace mpesim
