# AP against APOC for new keys that are broadcast while a cipher's chunks are in flight
name: Key broadcasts beside an AES job

engine: {sends: in_order}  # the paper's
cores: {clock: 1.2 GHz}
cipher: {algorithm: aes128, size: 1 MiB, partition: dynamic, memory: distributed, rekey: {every: 2003}}

sweep:
  nodes: [4, 8, 16, 32]
  cipher.chunk: [64, 256, 1 KiB]
  cipher.rekey.algorithm: [ap, apoc]

baseline: {cipher.rekey.algorithm: ap}
plot: {x: nodes, y: [broadcast_mean_cycles, broadcast_p99_cycles, time_ms, utilisation]}
