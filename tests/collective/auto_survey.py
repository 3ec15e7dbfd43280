"""How near `auto` comes to the best choice, on seeded random machines.

`python tests/collective/auto_survey.py PROGRAM SEED CASES` prints the worst ratio of each kind.
With `busy` after that, it surveys broadcasts that have no barrier, among busy nodes.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial

TOPOLOGIES = ["crossbar", "shared", "multilayer", "ring", "mesh", "torus"]
CHOICES = {
    "pipelined": None,
    "two_tree": None,
    "round_optimal": None,
    "barrier": ["hardware", "dissemination"],
    "scatter": ["binomial", "linear"],
    "gather": ["binomial", "linear"],
    "allgather": ["recursive_doubling", "bruck", "ring"],
    "reduce": ["binomial", "rabenseifner"],
    "allreduce": ["recursive_doubling", "rabenseifner", "ring"],
    "alltoall": ["pairwise", "bruck"],
}


def spread(draw, least, most):
    """A whole number whose logarithm is uniform."""
    return round(least * (most / least) ** draw.random())


def any_bus(draw, topology):
    bus = {"topology": topology, "width": draw.choice([1, 4, 4, 8, 16])}
    if topology == "multilayer":
        bus["lanes"] = spread(draw, 1, 16)
    if topology in {"ring", "mesh", "torus"} and draw.random() < 0.6:
        bus["router_cycles"] = spread(draw, 2, 32)
        bus["packet_words"] = spread(draw, 1, 32)
        bus["buffer_words"] = spread(draw, 2, 16)
        bus["vcs"] = spread(draw, 2, 6)
    if draw.random() < 0.2:
        bus["arbiter"] = draw.choice(["fixed", "oldest", "tdma", "lottery"])
    return bus


def any_config(draw, topology, name, most_nodes, most_words):
    """It sweeps `auto`, and then every other choice."""
    nodes = spread(draw, 2, most_nodes)
    config = {"nodes": nodes, "data": False, "bus": any_bus(draw, topology)}
    if draw.random() < 0.5:
        latencies = ("sync", "issue", "request", "ready", "complete")
        config["timing"] = {it: spread(draw, 1, 30) - (it != "issue") for it in latencies}
    if name in {"allgather", "alltoall"}:
        most_words = max(2, 4 * most_words // nodes)
    words = spread(draw, 2, most_words)
    width = config["bus"]["width"]
    call = {"size": words * width - draw.randrange(width), "root": draw.choice([0, 0, nodes // 2])}
    if CHOICES[name] is None:
        config["broadcast"] = {"algorithm": name} | call
        config["sweep"] = {"broadcast.segments": ["auto", *range(1, words + 1)]}
    else:
        config["collective"] = {"operation": name} | ({} if name == "barrier" else call)
        config["sweep"] = {"collective.algorithm": ["auto", *CHOICES[name]]}
    return config


def without_barrier(config, seed):
    """The broadcast starts as each node comes free, and a quarter of them are busy."""
    broadcast = config["broadcast"] | {"barrier": False}
    return config | {"broadcast": broadcast, "random_busy": {"fraction": 0.25}, "seed": seed}


def cycles_of(program, config):
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        print(json.dumps(config), file=file, flush=True)
        command = [program, "run", file.name, "--format=json", "--jobs=1"]
        done = subprocess.run(command, capture_output=True, check=True)
    return [row["cycles"] for row in json.loads(done.stdout)]


def ratio_of(program, config):
    automatic, *others = cycles_of(program, config)
    assert automatic in others
    return automatic / min(others) if automatic > 0 else 1


def survey(program, seed, cases, busy):
    draw = random.Random(seed)
    for topology in TOPOLOGIES:
        for name, algorithms in CHOICES.items():
            configs = [any_config(draw, topology, name, 128, 256) for _ in range(cases)]
            if busy and algorithms is not None:
                continue
            if busy:
                configs = list(map(without_barrier, configs, range(cases)))
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                ratios = list(pool.map(partial(ratio_of, program), configs))
            worst = max(ratios)
            config = json.dumps(configs[ratios.index(worst)]) if worst > 1.1 else ""
            print(f"{topology:10} {name:13} {worst:.3f} {config}", flush=True)


if __name__ == "__main__":
    survey(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), busy=sys.argv[4:] == ["busy"])
