# The load at which each pattern saturates a ring, a mesh and a torus, found by bisection
name: Saturation on 16 nodes
nodes: 16
traffic: {rate: 0.05, find_saturation: true, warmup_cycles: 500, measure_cycles: 4000}

sweep:
  bus.topology: [ring, mesh, torus]
  traffic.pattern: [uniform, bit_complement, tornado, random_permutation]
plot: {x: traffic.pattern, y: saturation_rate}
