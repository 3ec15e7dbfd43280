"""mpesim beside SimGrid's SMPI. That has no AP, so this compares the cost of the same traffic."""

import statistics
import subprocess
from pathlib import Path

from measure import MPESIM, Finding, cost_of, median_of, mpesim_cost, seconds_of

PLATFORM = """<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="bus" prefix="node" suffix="" radical="0-{last}" speed="1Gf"
           bw="400MBps" lat="5ns" sharing_policy="SPLITDUPLEX"/>
</platform>
"""
SETTINGS = (
    "network/model:CM02",
    "network/crosstraffic:0",
    "network/TCP-gamma:0",
    "surf/precision:1e-12",
    "contexts/stack-size:128",
    "smpi/simulate-computation:no",
    "smpi/wtime:0",
    "smpi/send-is-detached-thresh:0",
)


def write_platform(folder, nodes):
    """Returns the options that name it."""
    (folder / "platform.xml").write_text(PLATFORM.format(last=nodes - 1))
    (folder / "hosts").write_text("".join(f"node{node}\n" for node in range(nodes)))
    return ["-np", nodes, "-platform", "platform.xml", "-hostfile", "hosts", "-no-privatize"]


def smpi(folder, nodes, *arguments):
    settings = [f"--cfg={setting}" for setting in SETTINGS]
    return ["smpirun", *write_platform(folder, nodes), *settings, "./peer", *arguments]


def in_turns(folder, nodes, broadcast, arguments, runs):
    pairs = [
        (
            mpesim_cost(nodes=nodes, broadcast=broadcast),
            cost_of(smpi(folder, nodes, *arguments), folder=folder),
        )
        for _ in range(runs)
    ]
    return map(median_of, zip(*pairs, strict=True))


def faster(what, ours, theirs, target):
    ratio = theirs / ours
    measured = f"{ours:.3f} s against SMPI's {theirs:.2f} s: {ratio:.1f} times less CPU time"
    return Finding(what, measured, f"{target} times less", ratio >= target)


def findings(folder):
    source = Path(__file__).with_name("smpi_broadcast.c")
    subprocess.run(["smpicc", "-O2", source, "-o", folder / "peer"], check=True)

    # The sweep has each size at each node count 8 times: four busy sizes, two algorithms.
    # The two take turns, here and below, so that a change in the host's speed meets both.
    ours, theirs = [], 0
    for nodes in (4, 8, 16, 32) * 8:
        for power in range(2, 12):
            theirs += seconds_of(smpi(folder, nodes, "chain", 2**power, 1), folder)
        ours.append(seconds_of([MPESIM, "run", "ap_vs_apoc", "--format=csv"]))
    yield faster("The paper's 320 points", statistics.median(ours), theirs, 400)

    broadcast = "{algorithm: pipelined, size: 1 MiB, segments: 16384}"
    ours, peer = in_turns(folder, 32, broadcast, ("chain", 2**20, 16384), 3)
    yield faster("pipelined, 32 nodes, 1 MiB in 16,384 segments", ours.seconds, peer.seconds, 5)

    ours, peer = in_turns(folder, 16384, "{algorithm: binomial, size: 64}", ("binomial", 64, 1), 7)
    yield faster("binomial, 16,384 nodes, 64 bytes", ours.seconds, peer.seconds, 2)
    memory = f"{ours.mib:.0f} MiB against SMPI's {peer.mib:.0f} MiB"
    yield Finding("binomial, 16,384 nodes: memory", memory, "no more", ours.mib <= peer.mib)
