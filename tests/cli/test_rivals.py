"""APOC's rivals run at their best, and on equal terms."""

import json
import random
import re
from collections import defaultdict
from statistics import geometric_mean

import pytest
from auto_survey import CHOICES, TOPOLOGIES, any_bus, any_config, ratio_of, spread

MESH = ("--set=nodes=36", "--set=bus.topology=mesh")
PIPELINE = "--set=broadcast={algorithm: pipelined, size: 512}"
ALLREDUCE = "--set=collective={operation: allreduce, size: 1 KiB}"
BUSY = ("--set=nodes=8", "--set=busy={7: 400}")
TREE = "--set=broadcast={algorithm: binomial, size: 4, barrier: false}"


@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_auto_is_within_a_tenth_of_the_best_choice(mpesim, topology):
    draw = random.Random(topology)
    for name in CHOICES:
        if (topology, name) == ("crossbar", "pipelined"):
            continue  # That is Equation 1.
        for _ in range(2):
            config = any_config(draw, topology, name, most_nodes=24, most_words=48)
            assert ratio_of(mpesim.program, config) <= 1.1, config


def test_two_tree_leaves_its_formula_on_the_crossbar_only_if_that_is_a_tenth_slower(mpesim):
    def segments(size):
        call = f"--set=broadcast={{algorithm: two_tree, size: {size}}}"
        return mpesim.explain("--set=nodes=12", call)["segments"]

    assert segments(40) == 3  # The formula's 2 take 11% longer.
    assert segments(28) == 2  # They take 9% longer than 3.


def test_pipelined_keeps_equation_1_on_the_crossbar(mpesim):
    assert mpesim.explain("--set=nodes=36", PIPELINE)["segments"] == round((34 * 128 / 7) ** 0.5)


@pytest.mark.parametrize(
    "config",
    [
        "nodes: 24, bus.arbiter: tdma, broadcast: {algorithm: pipelined, size: 256}",
        "nodes: 12, busy.11: 2000, broadcast: {algorithm: pipelined, size: 1 KiB, barrier: false}",
        (
            "nodes: 12, busy.11: 2000, bus.topology: mesh, "
            "broadcast: {algorithm: two_tree, size: 256, barrier: false}"
        ),
    ],
)
def test_auto_allows_for_time_slots_and_for_a_late_start(mpesim, config):
    counts = "--sweep=broadcast.segments=auto," + ",".join(map(str, range(1, 33)))
    automatic, *others = mpesim.cycles(mpesim.write(f"{{{config}}}"), counts)
    assert automatic <= 1.1 * min(others)


def test_a_run_is_that_of_the_choice_which_explain_names(mpesim):
    for call, key in ((PIPELINE, "broadcast.segments"), (ALLREDUCE, "collective.algorithm")):
        name = key.partition(".")[2]
        chosen = mpesim.explain(*MESH, call)[name]
        assert chosen != mpesim.explain("--set=nodes=36", call)[name]
        assert mpesim.rows(*MESH, call) == mpesim.rows(*MESH, call, f"--set={key}={chosen}")
        exported = mpesim("export", *MESH, call).stdout
        assert exported == mpesim("export", *MESH, call, f"--set={key}={chosen}").stdout


def test_behind_a_barrier_the_choice_does_not_look_at_the_load(mpesim):
    idle = mpesim.explain(*MESH, PIPELINE)["segments"]
    for load in ("busy={35: 9000}", "traffic={rate: 0.2, warmup_cycles: 9, measure_cycles: 500}"):
        assert mpesim.explain(*MESH, PIPELINE, f"--set={load}")["segments"] == idle


def test_a_sweep_chooses_for_each_point_what_it_would_alone(mpesim):
    points = [(cycles, seed) for cycles in (2, 30) for seed in (1, 2)]
    words = (*MESH, PIPELINE, "--set=random_busy.count=3", "--jobs=1")
    alone = [
        mpesim.cycles(*words, f"--set=bus.router_cycles={cycles}", f"--set=seed={seed}")[0]
        for cycles, seed in points
    ]
    assert mpesim.cycles(*words, "--sweep=bus.router_cycles=2,30", "--sweep=seed=1,2") == alone


def test_max_cycles_does_not_change_a_choice_that_meets_it(mpesim):
    [cycles] = mpesim.cycles(*MESH, PIPELINE)
    limits = f"--sweep=max_cycles={cycles},{cycles - 1},1"
    rows = mpesim.rows(*MESH, PIPELINE, limits, status=3)
    assert [row["cycles"] for row in rows] == [cycles, None, None]


def test_a_call_in_a_program_is_tuned_for_its_group(mpesim):
    def cycles(segments):
        group = [0, 5, 14, 30, 35]
        call = {"algorithm": "pipelined", "size": 256, "group": group, "segments": segments}
        lists = {node: [{"bcast": call}] for node in group}
        return mpesim.cycles(*MESH, f"--set=program.per_node={json.dumps(lists)}")[0]

    assert cycles("auto") <= 1.1 * min(map(cycles, range(1, 7)))


def test_a_ciphers_keys_are_tuned_too(mpesim):
    cipher = "cipher={algorithm: aes256, size: 4 KiB, rekey: {every: 5000, algorithm: pipelined}}"
    [row] = mpesim.rows(*MESH, f"--set={cipher}")
    lone = (*MESH, PIPELINE, "--set=broadcast.size=32")
    [automatic] = mpesim.cycles(*lone)
    [equation_1] = mpesim.cycles(*lone, "--set=broadcast.segments=6")
    assert automatic <= row["broadcast_mean_cycles"] < equation_1


def test_rabenseifner_on_a_ring(mpesim):
    ring = ("--set=nodes=64", "--set=bus.topology=ring", "--set=data=false")
    call = "--set=collective={operation: allreduce, algorithm: rabenseifner, size: 16 KiB}"
    assert mpesim.cycles(*ring, call) == [26441]


@pytest.mark.heavy
def test_brucks_alltoall_runs_on_many_nodes(mpesim):
    call = ("--set=data=false", "--set=collective={operation: alltoall, algorithm: bruck, size: 1}")
    [row] = mpesim.rows("--set=nodes=16384", *call)
    assert row["transfers"] == 16384 * 14


def test_with_no_barrier_a_tree_waits_only_where_a_node_is_busy(mpesim):
    # Node 7 is a leaf. It is free at cycle 100, and then needs sync and one transfer.
    assert mpesim.cycles(*BUSY, TREE, "--sweep=broadcast.barrier=true,false") == [125, 109]
    program = "{rest: [bcast: {algorithm: binomial, size: 4, barrier: false}]}"
    assert mpesim.cycles(*BUSY, f"--set=program.per_node={program}") == [109]


def test_with_no_barrier_there_is_a_formula_only_if_all_start_together(mpesim):
    assert mpesim.explain(*BUSY, TREE)["formula"] is None
    idle = mpesim.explain("--set=nodes=8", TREE)
    assert idle["formula"]["cycles"] == idle["cycles"]


def test_an_export_has_no_barrier_either_way(mpesim):
    text = mpesim("export", *BUSY, TREE).stdout
    assert text == mpesim("export", *BUSY, TREE, "--set=broadcast.barrier=true").stdout
    # It saves sync, and issue too: in GOAL a node arms its receive while it is still busy.
    goal = f"--set=program.goal={mpesim.write(text, 'tree.goal')}"
    assert mpesim.cycles(*BUSY, goal) == [109 - 1 - 3]


@pytest.mark.parametrize("chain", ["ap", "apoc"])
def test_a_chain_keeps_its_own_rule_and_says_so(mpesim, chain):
    words = (*BUSY, f"--set=broadcast={{algorithm: {chain}, size: 4}}")
    done = mpesim("run", *words, "--set=broadcast.barrier=false")
    assert "broadcast.barrier: no point uses it" in done.stderr
    assert done.stdout == mpesim("run", *words).stdout
    program = f"{{rest: [bcast: {{algorithm: {chain}, size: 4, barrier: false}}]}}"
    assert "its own rule" in mpesim.refusal("check", *BUSY, f"--set=program.per_node={program}")


def test_the_rtl_says_the_same(mpesim):
    rtl = ("check", *BUSY, "--model=rtl", "--set=timing.forward=1", TREE)
    assert "not binomial" in mpesim.refusal(*rtl)
    assert "no point uses it" in mpesim(*rtl, "--set=broadcast.algorithm=ap").stderr


def test_nodes_must_agree_on_the_barrier(mpesim):
    call = "bcast: {algorithm: mst, size: 4, barrier: %s}"
    program = f"{{0: [{call % 'false'}], rest: [{call % 'true'}]}}"
    refusal = mpesim.refusal("check", *BUSY, f"--set=program.per_node={program}")
    assert "disagree on the barrier" in refusal


def test_a_late_node_follows_the_plugins_answer_to_its_own_call(mpesim):
    # The root is into its second call, with another answer, before node 2 has begun its first.
    plugin = """
def relay(nodes, root, size, remaining):
    return [(0, 1, 0, size), (0, 3, 0, size), (1 if remaining[3] > 0 else 3, 2, 0, size)]
"""
    calls = "repeat: {times: 2, do: [bcast: {algorithm: relay, size: 4, barrier: false}]}"
    point = mpesim.explain(
        "--set=nodes=4",
        "--set=busy={3: 8}",
        f"--set=program.per_node={{2: [compute: 100, {calls}], rest: [{calls}]}}",
        f"--plugin={mpesim.write(plugin, 'relay.py')}",
    )
    assert point["broadcasts"][1]["cycle"] < 100
    assert [node["transmit"]["transfers"] for node in point["nodes"]] == [4, 1, 0, 1]


@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_no_broadcast_beats_the_bound(mpesim, topology):
    draw = random.Random(topology)
    algorithms = re.findall(r"^  (\w+)  ", mpesim("list", "broadcasts").stdout, re.MULTILINE)
    assert len(algorithms) >= 16
    cases = []
    for nodes in (2, 2, 3, 3, 4, 5, 7, 8, 12, 17):
        latencies = ("sync", "request", "ready", "forward", "complete")
        cases.append(
            {
                "nodes": nodes,
                "bus": any_bus(draw, topology),
                "timing": {it: draw.choice([0, 0, 1, 2, 9]) for it in latencies},
                "busy": {it: spread(draw, 1, 4000) for it in draw.sample(range(nodes), 2)},
                "broadcast.size": spread(draw, 1, 200),
                "broadcast.root": draw.randrange(nodes),
            }
        )
    sweep = {"broadcast.algorithm": algorithms, "broadcast.barrier": [True, False]}
    rows = mpesim.rows(mpesim.write(json.dumps({"cases": cases, "sweep": sweep})))
    margins = [row["cycles"] - row["bound_cycles"] for row in rows]
    assert min(margins) >= 0
    assert topology != "crossbar" or min(margins) == 0


@pytest.mark.heavy
def test_equal_terms(mpesim, doc_table):
    header, *rows = doc_table
    sizes = f"--sweep=broadcast.size={','.join(header[2:])}"
    speedups = defaultdict(lambda: defaultdict(list))
    for point in mpesim.rows("equal_terms", sizes):
        row = speedups[str(point["nodes"]), point["case"]]
        row[point["broadcast.size"]].append(point["speedup"])
    for nodes, rival, *cells in rows:
        by_size = speedups[nodes, rival.replace("`", "")]
        assert cells == [f"{geometric_mean(it):.3f}" for it in by_size.values()]
