# The messages of a conjugate-gradient solver: a halo exchange and two dot products in each step
name: A conjugate-gradient skeleton

program:
  params:
    side: 128                     # of a square grid, cut into strips of rows
    rows: side // nodes
    row: 8 * side                 # bytes
    above: rank > 0
    below: rank < nodes - 1
  per_node:
    rest:
      - repeat:
          times: 5
          do:
            - irecv: {from: rank - 1, size: row, when: above}
            - irecv: {from: rank + 1, size: row, when: below}
            - isend: {to: rank - 1, size: row, when: above}
            - isend: {to: rank + 1, size: row, when: below}
            - wait: all
            - compute: 11 * rows * side       # q = A p, and p . q
            - allreduce: {size: 8}
            - compute: 6 * rows * side        # x, r and r . r
            - allreduce: {size: 8}
            - compute: 2 * rows * side        # the next p

sweep:
  bus.topology: [crossbar, mesh, shared]
  nodes: {from: 2, to: 64, times: 2}
baseline: {nodes: 2}
plot: {x: nodes, y: speedup, series: bus.topology}
