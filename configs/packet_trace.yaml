# A trace of packets, replayed at several speeds on three interconnects
name: Three rounds of requests to one memory
nodes: 8
traffic: {trace: packet_trace.csv}

sweep:
  bus.topology: [shared, crossbar, mesh]
  traffic.scale: [0.5, 1, 2, 4]
plot: {y: [latency_cycles, cycles]}
