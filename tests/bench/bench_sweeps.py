"""Very long sweeps, and what a second worker gains."""

import statistics
import subprocess
import time

from measure import MPESIM, Finding, cost_of

MOST_MIB = 200
PAIRS = 21  # On a shared machine, one run may take half as long again as the next.
PIPELINED_POINTS = [
    "--set=nodes=64",
    "--set=broadcast={algorithm: pipelined, size: 4 KiB}",
    "--sweep=seed={from: 1, to: 400, step: 1}",
]


def long_sweep(folder, points):
    words = ["--set=nodes=2", "--set=baseline={broadcast.algorithm: ap}", "--sweep=seed=1,2"]
    words.append(f"--sweep=broadcast.size={{from: 1, to: {points // 2}, step: 1}}")
    return [*words, "--set=data=false", "--out", folder / str(points)]


def wall_seconds(jobs):
    start = time.perf_counter()
    command = [MPESIM, "run", *PIPELINED_POINTS, f"--jobs={jobs}"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def findings(folder):
    small, large = (cost_of([MPESIM, "run", *long_sweep(folder, it)]) for it in (10**4, 10**6))
    measured = (
        f"{large.mib:.0f} MiB and {large.seconds:.0f} s, "
        f"where 10,000 points take {small.mib:.0f} MiB and {small.seconds:.1f} s"
    )
    what = "A million points, with their summary and figures"
    yield Finding(what, measured, f"under {MOST_MIB} MiB a process", large.mib < MOST_MIB)

    gains = [wall_seconds(1) / wall_seconds(2) for _ in range(PAIRS)]
    gain = statistics.median(gains)
    measured = f"{gain:.2f} times as quick; {PAIRS} pairs span {min(gains):.2f} to {max(gains):.2f}"
    yield Finding("400 pipelined points on two jobs", measured, "1.7", gain >= 1.7)
