"""GOAL's `cpu` and `nic`."""

import json
import re

import pytest

TRANSFER = 7 + 100  # Of 400 bytes.


def schedule(mpesim, *ranks):
    blocks = "".join(f"rank {rank} {{\n{text}\n}}\n" for rank, text in enumerate(ranks))
    path = mpesim.write(f"num_ranks {len(ranks)}\n{blocks}", "schedule.goal")
    return f"--set=program.goal={path}"


@pytest.mark.parametrize(
    ("text", "cycles"),
    [
        ("calc 100 calc 70", 170),
        ("calc 100 calc 70 cpu 1", 100),
        ("calc 100 cpu 255 calc 70 cpu 255 calc 120", 170),
        ("a: calc 100 b: calc 70 cpu 1 b requires a", 170),
        ("calc 100 a: calc 5 b: calc 70 cpu 1 b irequires a", 170),
        ("calc 100 a: calc 0 cpu 1 b: calc 70 cpu 2 b requires a", 100),
    ],
)
def test_computations_overlap_on_different_cpus(mpesim, text, cycles):
    assert mpesim.cycles(schedule(mpesim, text)) == [cycles]


@pytest.mark.parametrize(("first", "second", "turns"), [(0, 1, 1), (200, 7, 1), (1, 1, 2)])
@pytest.mark.parametrize("source", [0, -1])
def test_sends_overlap_on_different_nics(mpesim, first, second, turns, source):
    sends = f"send 400b to 1 nic {first} send 400b to 1 nic {second}"
    [row] = mpesim.rows(schedule(mpesim, sends, f"recv 400b from {source} nic 3 " * 2))
    assert (row["cycles"], row["transfers"], row["moved_bytes"]) == (turns * TRANSFER, 2, 800)


def test_a_wildcard_takes_the_earliest_send_on_any_nic(mpesim):
    ranks = (
        "a: recv 400b from -1 b: recv 400b from -1 b requires a",
        "a: calc 50 b: send 400b to 0 b requires a",
        "send 400b to 0 nic 1",
    )
    done = [node["done_cycle"] for node in mpesim.explain(schedule(mpesim, *ranks))["nodes"]]
    assert done == [2 * TRANSFER, 2 * TRANSFER, TRANSFER]


def test_a_deadlock_names_what_waits_on_every_nic(mpesim):
    ranks = ("send 4b to 1 tag 1 send 8b to 1 tag 2 nic 1", "recv 4b from 0 tag 3")
    point = mpesim.explain(schedule(mpesim, *ranks), status=3)
    assert [wait["operation"] for wait in point["waits"]] == [
        "Send of 4 bytes to node 1 with tag 1",
        "Send of 8 bytes to node 1 with tag 2",
        "Recv of 4 bytes from node 0 with tag 3",
    ]


BOTH = (
    (
        "calc 30 calc 50 cpu 1 send 4b to 1 a: calc 10 cpu 2 "
        "b: send 400b to 1 cpu 2 nic 1 b requires a"
    ),
    "recv 4b from 0 recv 400b from 0",
)


def test_an_export_keeps_them(mpesim):
    text = mpesim("export", schedule(mpesim, *BOTH)).stdout
    assert "send 400b to 1 tag 0 cpu 2 nic 1\n" in text
    assert mpesim.cycles(f"--set=program.goal={mpesim.write(text, 'again.goal')}") == [
        10 + TRANSFER
    ]


def test_the_critical_path_and_the_traces_hold(mpesim):
    point = mpesim.explain(schedule(mpesim, *BOTH), "--out", "out")
    assert point["critical_path"]["compute"] == 10
    assert sum(point["critical_path"].values()) == point["cycles"]
    vcd = (mpesim.folder / "out/trace.vcd").read_text()
    code = re.search(r"(\S+) computing", vcd)[1]
    cycles = [part.split() for part in vcd.split("\n#")[1:]]
    assert [it[0] for it in cycles if f"0{code}" in it] == ["50"]
    events = json.loads((mpesim.folder / "out/trace.json").read_text())["traceEvents"]
    assert [(it["ts"], it["dur"]) for it in events if it.get("cat") == "compute"] == [
        (0, 30),
        (30, 20),
    ]


@pytest.mark.parametrize("topology", ["shared", "mesh"])
def test_background_traffic_loads_only_the_first_nic(mpesim, topology):
    def cycles(nic, *words):
        ranks = (f"send 400b to 1 nic {nic}", "recv 400b from 0", "", "")
        bus = f"--set=bus.topology={topology}"
        return mpesim.cycles(schedule(mpesim, *ranks), bus, *words)

    traffic = "--set=traffic={rate: 0.15, warmup_cycles: 50, measure_cycles: 2000}"
    assert cycles(1, traffic) == cycles(1) == cycles(0) < cycles(0, traffic)


@pytest.mark.parametrize("option", ["cpu", "nic"])
def test_the_rtl_refuses_them(mpesim, option):
    goal = schedule(mpesim, f"send 4b to 1 {option} 1", "recv 4b from 0")
    assert f"only `{option} 0`" in mpesim.refusal("run", goal, "--set=model=rtl")


def test_too_many_nics_are_refused(mpesim):
    text = "num_ranks 65536 rank 0 { send 4b to 1 nic 1 send 4b to 1 nic 9 }"
    message = mpesim.refusal("run", f"--set=program.goal={mpesim.write(text, 'wide.goal')}")
    assert "65,536 ranks with 3 NICs each are over the limit of 131,072" in message
