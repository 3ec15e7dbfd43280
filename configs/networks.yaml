# Latency against load on six networks of 16 nodes
name: Uniform traffic on six networks
nodes: 16
traffic: {warmup_cycles: 1000, measure_cycles: 4000}

cases:
  - {name: mesh, bus.topology: mesh}
  - {name: damaged mesh, bus.topology: mesh, bus.failed_links: [[5, 6], [9, 10]]}
  - {name: hypercube, bus.topology: mesh, bus.shape: [2, 2, 2, 2]}
  - {name: fat tree, bus.topology: fat_tree, bus.radix: 4}
  - {name: flattened butterfly, bus.topology: flattened_butterfly}
  - name: ring with chords
    bus.topology: custom
    bus.concentration: 2
    bus.links: [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 6], [6, 7], [7, 0], [0, 4, 3], [2, 6, 3]]
sweep:
  traffic.rate: [0.02, 0.1, 0.2, 0.35, 0.45, 0.6, 0.7]
