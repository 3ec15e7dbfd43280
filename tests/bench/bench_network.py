"""How many flits the mesh delivers in a second of CPU time."""

import json
import subprocess

from measure import MPESIM, Finding, mpesim_cost

NODES = 64
CYCLES = 500_000
TARGET = 750_000
WORDS = [
    f"--set=nodes={NODES}",
    "--set=bus={topology: mesh, vcs: 1, buffer_words: 4}",
    f"--set=traffic={{rate: 0.1, packet_words: 8, warmup_cycles: 0, measure_cycles: {CYCLES}}}",
]


def findings(_folder):
    [row] = json.loads(subprocess.check_output([MPESIM, "run", *WORDS, "--format", "json"]))
    cost = mpesim_cost(*WORDS, runs=3)
    speed = row["accepted_rate"] * NODES * CYCLES / cost.seconds
    yield Finding(
        "An 8 by 8 mesh, 1 channel of 4 flits, 8-flit packets, uniform traffic at 0.10",
        f"{speed:,.0f} flits a CPU second, in {cost.mib:.0f} MiB",
        f"{TARGET:,} or more",
        speed >= TARGET,
    )
