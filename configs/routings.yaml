# Oblivious against adaptive routing on a mesh, under an even load and a lopsided one
name: Routings on an 8 by 8 mesh
nodes: 64
bus: {topology: mesh}
traffic: {warmup_cycles: 1000, measure_cycles: 4000}

sweep:
  traffic.pattern: [uniform, transpose]
  bus.routing: [dimension_order, o1turn, valiant, odd_even, min_adaptive]
  traffic.rate: [0.02, 0.12, 0.18, 0.24, 0.32]
plot: {x: traffic.rate, series: bus.routing, panels: traffic.pattern}
