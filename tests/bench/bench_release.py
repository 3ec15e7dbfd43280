"""The work of every other benchmark, beside an earlier build that $MPESIM_RELEASE names."""

import os
import random
import shutil
from pathlib import Path

import bench_ciphers
import bench_network
import bench_rtl
import bench_scaling
import bench_sweeps
from measure import MPESIM, Finding, cost_of, sets

MOST_RATIO = 1.05


def broadcast(nodes, algorithm, size=64, segments="auto"):
    return sets(
        nodes=nodes, broadcast=f"{{algorithm: {algorithm}, size: {size}, segments: {segments}}}"
    )


def works(folder):
    """Each is a name, the words after `mpesim run`, and how many turns to take."""
    yield "The paper's 320 points", ["ap_vs_apoc"], 101
    yield "pipelined, 16,384 segments", broadcast(32, "pipelined", "1 MiB", 16384), 11
    yield "pipelined, 50,000 segments", broadcast(32, "pipelined", "1 MiB", 50000), 5
    yield "binomial, 16,384 nodes", broadcast(16384, "binomial"), 11
    yield "apoc, 65,536 nodes", [*broadcast(65536, "apoc"), *sets(busy="{1: 128}")], 5
    for algorithm in ("apoc", "sequential", "round_optimal"):
        yield f"{algorithm}, 30,000 nodes", broadcast(30000, algorithm, segments=4), 5
    yield "A sweep of 100,000 points", bench_scaling.seed_sweep(10**5), 5
    goal = bench_scaling.ring_schedule(folder / "ring.goal", 10**6)
    yield "A GOAL file of a million operations", goal, 5
    yield "400 pipelined points", bench_sweeps.PIPELINED_POINTS, 5
    yield "A million points, with figures", bench_sweeps.long_sweep(folder, 10**6), 1
    yield "An 8 by 8 mesh", bench_network.WORDS, 5

    (folder / "plain").write_bytes(random.Random(1).randbytes(2**20) * 256)
    for mode, direction, source, output in (
        ("ctr", "encrypt", "plain", "secret"),
        ("cbc", "encrypt", "plain", "secret"),
        ("cbc", "decrypt", "secret", "back"),
    ):
        job = bench_ciphers.file_job(mode, direction, source, output)
        yield f"AES-{mode.upper()}, {direction} 256 MiB", job, 5
    yield "262,144 chunks without data", bench_ciphers.timing_job("256 MiB", "1 KiB"), 7
    yield "The Verilog, 320 points", [bench_rtl.CONFIG, "--model=rtl", "--jobs=1"], 5


def cost_of_run(program, words, folder):
    # The earlier build would refuse to replace a results folder of a later format.
    for run in folder.glob("*/run.json"):
        shutil.rmtree(run.parent)
    return cost_of([program, "run", *words, "--format=csv"], folder=folder)


def findings(folder):
    if "MPESIM_RELEASE" not in os.environ:
        print("To compare with an earlier build, set MPESIM_RELEASE to its program.")
        return
    programs = (MPESIM, Path(os.environ["MPESIM_RELEASE"]).resolve())
    for what, words, turns in works(folder):
        pairs = [[cost_of_run(it, words, folder) for it in programs] for _ in range(turns)]
        # Other work on the host only ever adds time, so the least is the nearest to the truth.
        ours, theirs = (min(costs, key=lambda it: it.seconds) for costs in zip(*pairs, strict=True))
        time, memory = ours.seconds / theirs.seconds, ours.mib / theirs.mib
        measured = (
            f"{ours.seconds:.3f} s against {theirs.seconds:.3f} s: {time:.2f} times the CPU time "
            f"and {memory:.2f} times the memory"
        )
        yield Finding(what, measured, f"at most {MOST_RATIO}", max(time, memory) <= MOST_RATIO)
