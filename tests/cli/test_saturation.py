"""Whether a load is called saturated, against bounds that are worked out here from the routes."""

import json
import math
import random
from collections import Counter

import pytest

TOPOLOGIES = ["crossbar", "shared", "multilayer", "ring", "mesh", "torus"]
NETWORKS = TOPOLOGIES[3:]
LANES = 2
HOT_SHARE = 0.2


def destinations(pattern, node, columns, rows):
    """The share of a node's words that each node gets."""
    nodes, x, y = columns * rows, node % columns, node // columns
    bits, side = f"{node:0{nodes.bit_length() - 1}b}", math.isqrt(nodes)

    def shifted(across, down):
        return (y + down) % rows * columns + (x + across) % columns

    if pattern in {"uniform", "hotspot"}:
        hot = HOT_SHARE if pattern == "hotspot" else 0
        return {to: (1 - hot) / nodes + hot * (to == 0) for to in range(nodes)}
    only = {
        "transpose": node % side * side + node // side,
        "bit_complement": nodes - 1 - node,
        "bit_reverse": int(bits[::-1], 2),
        "shuffle": int(bits[1:] + bits[0], 2),
        "tornado": shifted(math.ceil(columns / 2) - 1, math.ceil(rows / 2) - 1),
        "neighbor": shifted(1, 1),
    }
    return {only[pattern]: 1}


def steps(start, end, length, wraps):
    """Each place that a route leaves along one dimension, and which way it goes."""
    way = 1 if end > start else -1
    if wraps:
        up = (end - start) % length
        way = 1 if 2 * up < length or (2 * up == length and start % 2 == 0) else -1
    while start != end:
        yield start, way
        start = (start + way) % length


def channel_load_bound(case):
    """The rate at which the busiest channel is offered a word a cycle."""
    topology, nodes = case["bus.topology"], case["nodes"]
    columns = math.isqrt(nodes) if topology in {"mesh", "torus"} else nodes
    rows, wraps = nodes // columns, topology != "mesh"
    load = Counter()
    for node in range(nodes):
        for to, share in destinations(case["traffic.pattern"], node, columns, rows).items():
            load["into", to] += share
            if topology in NETWORKS:
                for step in steps(node % columns, to % columns, columns, wraps):
                    load["row", node // columns, step] += share
                for step in steps(node // columns, to // columns, rows, wraps):
                    load["column", to % columns, step] += share
    load["bus"] = {"shared": nodes, "multilayer": nodes / LANES}.get(topology, 0)
    return 1 / max(load.values())


def arbitrary_case(draw, sizes):
    topology = draw.choice(TOPOLOGIES)
    patterns = "uniform transpose bit_complement bit_reverse shuffle tornado neighbor hotspot"
    # A network simulates every word, so its longest packets are dear.
    words = [1, 2, 4, 8, 16] if topology in NETWORKS else [1, 4, 16, 128, 1024]
    return {
        "seed": draw.randrange(10**6),
        "nodes": draw.choice(sizes),
        "bus.topology": topology,
        "bus.arbiter": draw.choice(["round_robin", "fixed", "oldest", "lottery"]),
        "bus.buffer_words": draw.choice([2, 8, 8, 256]),
        "traffic.pattern": draw.choice(patterns.split()),
        "traffic.packet_words": draw.choice(words),
        "traffic.injection": draw.choice(["bernoulli", "bernoulli", "bursty"]),
        "traffic.warmup_cycles": draw.choice([0, 500, 2000]),
        "traffic.measure_cycles": draw.choice([100, 2000, 10_000]),
    }


def rows_at(mpesim, cases, rates, **settings):
    cases = [
        case | {"traffic.rate": rate} | settings for case, rate in zip(cases, rates, strict=True)
    ]
    return mpesim.rows(mpesim.write(json.dumps({"cases": cases})))


def misjudged(cases, rows, wrong):
    return [case for case, row in zip(cases, rows, strict=True) if row["outcome"] == wrong]


def overloads_called_ok(mpesim, cases):
    rates = [1.05 * channel_load_bound(case) for case in cases]
    return misjudged(cases, rows_at(mpesim, cases, rates), "ok")


def half_loads_called_saturated(mpesim, cases):
    # Under a permutation, the nodes whose routes are clear go on beyond the bound.
    flooded = [
        case | {"traffic.measure_cycles": 1000 + 100 * case["traffic.packet_words"]}
        for case in cases
    ]
    rows = rows_at(mpesim, flooded, [1] * len(cases), **{"traffic.injection": "bursty"})
    rates = [
        0.499 * min(row["accepted_rate"], channel_load_bound(case))
        for case, row in zip(cases, rows, strict=True)
    ]
    return misjudged(cases, rows_at(mpesim, cases, rates), "saturated")


def arbitrary_cases(seed, count, sizes=(4, 16, 16), most_bound=1):
    draw, cases = random.Random(seed), []
    while len(cases) < count:
        case = arbitrary_case(draw, sizes)
        if channel_load_bound(case) <= most_bound + 1e-9:
            cases.append(case)
    return cases


def test_the_bounds_are_the_textbooks():
    def bound(topology, pattern):
        case = {"nodes": 64, "bus.topology": topology, "traffic.pattern": pattern}
        return channel_load_bound(case)

    assert bound("mesh", "uniform") == pytest.approx(1 / 2)
    assert bound("mesh", "transpose") == pytest.approx(1 / 7)
    assert bound("torus", "tornado") == pytest.approx(1 / 3)
    assert bound("ring", "uniform") == pytest.approx(8 / 64)
    assert bound("shared", "neighbor") == pytest.approx(1 / 64)


@pytest.mark.heavy
def test_no_load_just_over_the_bound_is_ok(mpesim):
    assert overloads_called_ok(mpesim, arbitrary_cases(1, 200, most_bound=1 / 1.05)) == []


@pytest.mark.heavy
def test_no_load_under_half_of_saturation_is_saturated(mpesim):
    assert half_loads_called_saturated(mpesim, arbitrary_cases(2, 200)) == []


@pytest.mark.heavy
@pytest.mark.parametrize("beside", [[], ["--set=broadcast.size=64"]])
def test_two_overloaded_rows_saturate_a_mesh(mpesim, beside):
    name = mpesim.write("nodes: 64\nbus.topology: mesh\ntraffic.pattern: transpose")
    sweeps = ["--sweep=traffic.rate=0.13,0.15,0.16", "--sweep=traffic.measure_cycles=1000,10000"]
    outcomes = [row["outcome"] for row in mpesim.rows(name, *sweeps, *beside)]
    assert outcomes == ["ok"] * 2 + ["saturated"] * 4


def test_one_starved_source_among_many_is_found(mpesim):
    name = mpesim.write(
        "nodes: 32\nbus: {topology: shared, arbiter: fixed}\n"
        "traffic: {rate: 0.0325, packet_words: 1}"
    )
    point = mpesim.explain(name)
    assert point["outcome"] == "saturated"
    assert point["backlog"]["growth_words"] > point["backlog"]["growth_by_chance_words"]


@pytest.mark.parametrize(
    "traffic", ["packet_words: 1024", "injection: bursty, burst_packets: 200, measure_cycles: 2000"]
)
def test_long_packets_and_bursts_raise_no_false_alarm(mpesim, traffic):
    name = mpesim.write(f"nodes: 16\ntraffic: {{rate: 0.1, {traffic}}}")
    done = mpesim("run", name, "--sweep=seed=1,2,3,4,5,6", "--format=json")
    assert {row["outcome"] for row in json.loads(done.stdout)} == {"ok"}
    assert done.stderr == ""


@pytest.mark.parametrize("size", [256, 4096, 65536])
def test_what_a_workload_holds_up_is_not_saturation(mpesim, size):
    name = mpesim.write(
        f"nodes: 4\nbus.topology: shared\nbroadcast.size: {size}\n"
        "traffic: {packet_words: 1, measure_cycles: 1000}"
    )
    done = mpesim("run", name, "--sweep=traffic.rate=0.12,0.2625", "--format=json")
    assert [row["outcome"] for row in json.loads(done.stdout)] == ["ok", "saturated"]
    assert done.stderr == ""


def test_a_short_window_is_extended_for_the_verdict_alone(mpesim):
    name = mpesim.write(
        "nodes: 4\nbus.topology: shared\n"
        "traffic: {rate: 0.27, warmup_cycles: 100, measure_cycles: 200}"
    )
    point = mpesim.explain(name)
    assert (point["outcome"], point["cycles"]) == ("saturated", 300)
    assert point["measured_packets"] <= 200 / 4
    assert point["backlog"]["watched_cycles"] > 1000
    assert "warning" not in point


# Not even the longest window holds more than a few of these bursts.
UNDECIDED = """
nodes: 2
traffic: {rate: 0.4, packet_words: 65536, injection: bursty, burst_packets: 1000}
"""


@pytest.mark.heavy
def test_an_undecided_point_is_warned_of_wherever_it_goes(mpesim):
    words = [mpesim.write(UNDECIDED), "--sweep=seed=1,2,3,4,5", "--no-plots"]

    def warnings(*command):
        return [line for line in mpesim(*command).stderr.splitlines() if "warning" in line]

    *named, rest = said = warnings("run", *words, "--out=all")
    assert len(named) == 3
    assert named[1].startswith("mpesim: warning: point 2 (seed=2): the window is too short")
    assert "use shorter packets or bursts" in named[1]
    assert "2 more points" in rest

    assert warnings("run", *words, "--out=all", "--resume") == said
    for shard in (1, 2):
        mpesim("run", *words, f"--shard={shard}/2", f"--out={shard}")
    assert warnings("merge", "1", "2", "--out=merged", "--no-plots") == said

    assert warnings("explain", *words[:2], "--point=2") == [named[1]]
    point = mpesim.explain(*words[:2], "--point=2")
    assert named[1].endswith(point["warning"])
    assert not point["backlog"]["certain"]
