# A template for your own routing: mpesim run my_routing.yaml --plugin my_routing.py
name: My routings
nodes: 16
bus: {topology: mesh}
traffic: {pattern: transpose, measure_cycles: 4000}

sweep:
  bus.routing: [dimension_order, my_xy, my_west_first]
  traffic.rate: [0.05, 0.2, 0.3, 0.45]
