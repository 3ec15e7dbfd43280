# A manager broadcasts a job, and takes its workers' results as they come
name: A manager and its workers

program:
  params:
    work: 200000                  # cycles, for all workers together
    job: 1 KiB
    result: 256
    algorithm: apoc
  per_node:
    rest:
      - bcast: {size: job, algorithm: algorithm}
      - when: rank == 0
        repeat: {times: nodes - 1, do: [recv: {from: any, size: result}]}
      - when: rank > 0
        do:
          - compute: work // (nodes - 1)
          - send: {to: 0, size: result}

sweep:
  program.params.algorithm: [apoc, mst, sequential]
  nodes: {from: 2, to: 256, times: 2}
baseline: {nodes: 2}
plot: {x: nodes, y: speedup, series: program.params.algorithm, labels: {program.params.algorithm: Broadcast}}
