name: Version 2
engine: {sends: independent}
timing: {reduce: 2}
program:
  params: {size: 8, left: (rank - 1) % nodes, right: (rank + 1) % nodes}
  per_node:
    rest:
      - isend: {to: left, size: size, request: halo}
      - isend: {to: right, size: size * 50, request: halo}
      - compute: 40 * rank
      - recv: {from: left, size: size * 50}
      - recv: {from: right, size: size}
      - iallreduce: {size: 8, type: double, op: max}
      - wait: all
sweep:
  nodes: [3, 8]
  engine.eager_bytes: [0, 8]
plot: {format: svg}
