# A table of flows: two placements of one pipeline on a mesh, and the load that each can carry
name: A pipeline of nine stages on a 3 by 3 mesh
nodes: 9
bus: {topology: mesh}
traffic:
  packet_mix: {1: 0.5, 9: 0.5}     # words: share of the packets
  measure_cycles: 10000

cases:                             # a flow is [source, destination, words a cycle]
  - name: neighbours
    traffic.flows: [[0, 1, 0.4], [1, 2, 0.4], [2, 5, 0.3], [5, 4, 0.3],
                    [4, 3, 0.3], [3, 6, 0.2], [6, 7, 0.2], [7, 8, 0.1]]
  - name: scattered
    traffic.flows: [[0, 5, 0.4], [5, 1, 0.4], [1, 8, 0.3], [8, 3, 0.3],
                    [3, 2, 0.3], [2, 6, 0.2], [6, 4, 0.2], [4, 7, 0.1]]
sweep:
  traffic.scale: [0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2]
