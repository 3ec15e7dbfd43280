# APOC against trees and pipelines that also start as each node comes free
name: Speed-up over APOC, with a quarter of the nodes busy
data: false
random_busy: {fraction: 0.25, min: 4, max: 2048}

cases:
  - {name: binomial, broadcast.algorithm: binomial, broadcast.barrier: false}
  - {name: round_optimal, broadcast.algorithm: round_optimal, broadcast.barrier: false}
  - {name: two_tree, broadcast.algorithm: two_tree, broadcast.barrier: false}
  - {name: pipelined, broadcast.algorithm: pipelined, broadcast.barrier: false}
  - {name: binomial behind a barrier, broadcast.algorithm: binomial}
sweep:
  nodes: [8, 32, 128]
  broadcast.size: {from: 4, to: 4 KiB, times: 4}
  seed: {from: 1, to: 30, step: 1}
baseline: {broadcast.algorithm: apoc}
plot: {x: broadcast.size, y: speedup, series: case, panels: nodes}
