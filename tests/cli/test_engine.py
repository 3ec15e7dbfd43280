"""Sends that pass and eager sends, as a user meets them."""

import json
import shutil

import pytest

IN_ORDER = "--set=engine.sends=in_order"
HALO = """
nodes: 3
program:
  params: {left: (rank - 1) % nodes, right: (rank + 1) % nodes}
  per_node:
    rest: [isend: {to: left, size: 8}, isend: {to: right, size: 8},
           recv: {from: left, size: 8}, recv: {from: right, size: 8}, wait: all]
"""
TAGS = """
nodes: 2
program:
  per_node:
    0: [isend: {to: 1, size: 8, tag: 1}, isend: {to: 1, size: 8, tag: 2}, wait: all]
    1: [recv: {from: 0, size: 8, tag: 2}, recv: {from: 0, size: 8, tag: 1}]
"""
BARRIER = """
nodes: 2
program:
  per_node:
    0: [isend: {to: 1, size: 8}, barrier, wait: all]
    1: [barrier, recv: {from: 0, size: 8}]
"""
EXCHANGE = """
nodes: 2
program:
  per_node:
    rest: [send: {to: 1 - rank, size: 8}, send: {to: 1 - rank, size: 100},
           recv: {from: 1 - rank, size: 8}, recv: {from: 1 - rank, size: 100}]
"""
PASSING = """
nodes: 3
program:
  per_node:
    0: [isend: {to: 1, size: 4}, send: {to: 2, size: 400}]
    1: [compute: 20, recv: {from: 0, size: 4}]
    2: [recv: {from: 0, size: 400}]
"""


@pytest.mark.parametrize(("program", "cycles"), [(HALO, 21), (TAGS, 21), (BARRIER, 13)])
def test_what_mpi_guarantees_finishes_and_the_papers_engine_says_so(mpesim, program, cycles):
    config = mpesim.write(program)
    assert mpesim.cycles(config) == [cycles]
    stuck = mpesim("run", config, IN_ORDER, status=3).stderr
    assert "it finishes with `engine.sends: independent`" in stuck


def test_a_deadlock_names_what_is_stuck_in_the_queue(mpesim):
    stuck = mpesim("run", mpesim.write(TAGS), IN_ORDER, status=3).stderr
    assert "with tag 2, waits for the Send of 8 bytes to node 1 with tag 1 ahead of it" in stuck


def test_the_cure_is_a_limit_that_works(mpesim):
    config = mpesim.write(EXCHANGE)
    for engine in ("independent", "in_order"):
        stuck = mpesim("run", config, f"--set=engine.sends={engine}", status=3).stderr
        assert "it finishes with `engine.eager_bytes: 100`" in stuck
    rows = mpesim.rows(config, "--sweep=engine.eager_bytes=[0, 99, 100]", status=3)
    assert [(row["cycles"], row["peak_buffered_bytes"]) for row in rows] == [
        (None, None),
        (None, None),
        (47, 108),
    ]


def test_no_cure_is_offered_where_none_works(mpesim):
    for operation in ("send: {to: 1, size: 8}", "recv: {from: 1, size: 8}"):
        config = mpesim.write(f"{{nodes: 2, program: {{per_node: {{0: [{operation}]}}}}}}")
        assert "engine." not in mpesim("run", config, IN_ORDER, status=3).stderr


def test_a_trace_shows_who_stepped_aside_and_who_declined(mpesim):
    mpesim("explain", mpesim.write(PASSING), "--out=out", "--no-plots")
    events = mpesim.files("out")["events.csv"].decode().splitlines()
    assert {"3,0,step_aside,1,,4,,", "24,0,decline,1,,,,", "110,0,send_request,1,,,,"} <= {*events}


def test_a_folder_of_version_1_runs_on_the_papers_engine(mpesim):
    mpesim("run", mpesim.write(PASSING), "--out=out", "--no-plots")
    assert mpesim.cycles("out") == [115]

    path = mpesim.folder / "out/run.json"
    run = json.loads(path.read_text())
    del run["config"]["engine"]
    path.write_text(json.dumps(run | {"format_version": 1}))
    assert mpesim.cycles("out") == mpesim.cycles("config.yaml", IN_ORDER) == [135]
    assert mpesim.cycles("out", "--set=engine.sends=independent") == [115]


def test_that_gives_no_warning_and_lasts(mpesim):
    shutil.copytree(mpesim.root / "tests/formats/v1/broadcast", mpesim.folder / "old")
    assert mpesim("run", "old", "--out=new", "--no-plots").stderr.count("warning") == 0
    assert mpesim.resolved("new")["engine"]["sends"] == "in_order"


def test_the_verilog_is_the_papers_engine(mpesim):
    words = mpesim.write(PASSING), "--model=rtl", "--set=timing.forward=1"
    saved = mpesim.write(json.dumps(mpesim.resolved(*words)), "saved.yaml")
    mpesim("check", saved)
    mpesim("check", *words, IN_ORDER)
    assert "has only in_order" in mpesim.refusal("check", *words, "--set=engine.sends=independent")
    assert "has only 0" in mpesim.refusal("check", *words, "--set=engine.eager_bytes=8")


def test_a_deadlock_of_a_schedule_names_its_lines(mpesim):
    goal = mpesim.write("num_ranks 2\nrank 0 {\ncalc 5\nrecv 4b from 1\n}\n", "a.goal")
    assert (
        "line 4: node 0, in its Recv"
        in mpesim("run", f"--set=program.goal={goal}", status=3).stderr
    )


def test_each_nic_has_a_buffer_of_its_own(mpesim):
    goal = mpesim.write(
        "num_ranks 2\nrank 0 { send 8b to 1 send 4b to 1 nic 1 }\n"
        "rank 1 { a: calc 99 b: recv 8b from 0 c: recv 8b from 0 b requires a c requires a }",
        "a.goal",
    )
    (row,) = mpesim.rows(f"--set=program.goal={goal}", "--set=engine.eager_bytes=8")
    assert row["peak_buffered_bytes"] == 8
