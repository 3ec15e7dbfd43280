# A one-dimensional stencil with a halo exchange, written once for all ranks
name: A stencil's strong scaling

program:
  params:
    cells: 4096
    cycles_per_cell: 4
    halo: 64                      # bytes
    left: (rank - 1) % nodes
    right: (rank + 1) % nodes
  per_node:
    rest:
      - repeat:
          times: 10
          do:
            - irecv: {from: left, tag: 0, size: halo}
            - irecv: {from: right, tag: 1, size: halo}
            - isend: {to: right, tag: 0, size: halo}
            - isend: {to: left, tag: 1, size: halo}
            - wait: all
            - compute: cycles_per_cell * (cells // nodes)

sweep:
  program.params.halo: [16, 256, 2 KiB]
  nodes: {from: 2, to: 128, times: 2}
baseline: {nodes: 2}
plot: {x: nodes, y: speedup, series: program.params.halo, labels: {program.params.halo: Halo (bytes)}}
