"""What programs take from MPI: sendrecv, requests, non-blocking calls, groups and reductions."""

import json

import pytest

COLLECTIVES = [
    "bcast", "barrier", "scatter", "gather", "allgather", "reduce", "allreduce", "alltoall",
    "reduce_scatter", "scan", "exscan",
]  # fmt: skip


def program(mpesim, nodes, **per_node):
    """Node 0's list is on line 4, and each further list on the next line."""
    lines = "".join(f"    {node.lstrip('n')}: {ops}\n" for node, ops in per_node.items())
    return mpesim.write(f"nodes: {nodes}\nprogram:\n  per_node:\n{lines}")


def done(mpesim, *words):
    return [node["done_cycle"] for node in mpesim.explain(*words)["nodes"]]


def exported(mpesim, *words):
    text = mpesim("export", *words).stdout
    return f"--set=program.goal={mpesim.write(text, 'schedule.goal')}"


def settings(verb, more=""):
    return f"{{{more}}}" if verb == "barrier" else f"{{size: 24, {more}}}"


def algorithms(mpesim):
    for row in json.loads(mpesim("list", "algorithms", "--format", "json").stdout):
        if row["topic"] == "broadcasts":
            yield "bcast", row["name"]
        elif " by " in row["name"]:
            yield tuple(row["name"].split(" by "))


SHIFT = "to: (rank + 1) % nodes, from: (rank - 1) % nodes"


def test_a_sendrecv_round_a_ring_takes_one_transfer(mpesim):
    config = program(mpesim, 5, rest=f"[sendrecv: {{{SHIFT}, size: 64, tag: 3}}, compute: 1]")
    assert done(mpesim, config) == [7 + 16 + 1] * 5
    assert done(mpesim, exported(mpesim, config)) == [7 + 16 + 1] * 5


# They arrive in cycles 108, 28 and 58.
THREE = ", ".join(f"irecv: {{from: {n}, size: 4, request: r{n}}}" for n in (1, 2, 3))
SENDERS = {
    f"n{node}": f"[compute: {start}, send: {{to: 0, size: 4}}]"
    for node, start in {1: 100, 2: 20, 3: 50}.items()
}


@pytest.mark.parametrize(
    ("waits", "cycle"),
    [
        ("wait: r2", 28),
        ("wait: R3", 58),
        ("wait: [r2, r3]", 58),
        ("wait: {all: [r1, r2]}", 108),
        ("wait: r2, wait: r2", 28),
        ("wait: any", 28),
        ("wait: {any: [r1, r3]}", 58),
        ("wait: {any: [r1, r3], when: rank > 0}", 0),
        ("wait: r2, wait: any", 58),
        ("wait: r3, wait: any", 58),
        ("wait: r3, wait: any, wait: any", 108),
        ("compute: 60, wait: {any: [r3, r2]}, wait: {any: [r1, r2]}", 60),
        ("compute: 60, wait: {any: [r2, r3]}, wait: {any: [r1, r2]}", 108),
        ("repeat: {times: 2, do: [wait: any]}", 58),
        ("repeat: {times: 1e18, do: [repeat: {times: 1e18, do: [wait: any, compute: 0]}]}", 108),
    ],
)
def test_a_wait_ends_with_its_requests(mpesim, waits, cycle):
    config = program(mpesim, 4, n0=f"[{THREE}, {waits}, compute: 1000]", **SENDERS)
    assert done(mpesim, config)[0] == cycle + 1000
    if "any: [r1, r3], when" in waits or "any" not in waits:
        assert done(mpesim, exported(mpesim, config))[0] == cycle + 1000
    else:
        assert "GOAL cannot wait for any" in mpesim.refusal("export", config)


def test_a_name_in_a_repeat_stands_for_all_that_it_has_posted(mpesim):
    posts = "repeat: {times: 3, do: [irecv: {from: any, size: 4, request: part}]}"
    for wait, cycle in {"part": 108, "{any: part}": 28}.items():
        config = program(mpesim, 4, n0=f"[{posts}, wait: {wait}, compute: 1000]", **SENDERS)
        assert done(mpesim, config)[0] == cycle + 1000


def test_a_wait_may_stand_before_its_request_in_a_repeat(mpesim):
    loop = (
        "[repeat: {times: 3, do: [wait: out, isend: {to: 1, size: 64, request: out}, compute: 9]}]"
    )
    config = program(mpesim, 2, n0=loop, n1="[repeat: {times: 3, do: [recv: {from: 0, size: 64}]}]")
    assert done(mpesim, config) == [3 * 23] * 2


@pytest.mark.parametrize("verb", COLLECTIVES)
def test_a_call_that_does_not_block_overlaps_with_computing(mpesim, verb):
    (alone,) = mpesim.cycles(program(mpesim, 6, rest=f"[{verb}: {settings(verb)}]"))
    start = f"i{verb}: {settings(verb, 'request: it')}"
    assert mpesim.cycles(program(mpesim, 6, rest=f"[{start}, compute: 900, wait: it]")) == [900]
    waited = program(mpesim, 6, rest=f"[{start}, wait: it, compute: 900]")
    assert mpesim.cycles(waited) == [alone + 900]


def test_every_algorithm_takes_no_bytes_and_a_group_of_one(mpesim):
    calls = [
        f"{verb}: {{algorithm: {name}, {more}}}"
        for verb, name in algorithms(mpesim)
        for more in (
            ["group: [rank]"] if verb == "barrier" else ["size: 0", "size: 9, group: [rank]"]
        )
    ]
    config = program(mpesim, 6, rest=f"[{', '.join(calls)}]")
    for topology in ("crossbar", "shared", "mesh"):
        (row,) = mpesim.rows(config, f"--set=bus.topology={topology}")
        assert (row["outcome"], int(row["moved_bytes"])) == ("ok", 0)


@pytest.mark.parametrize(
    ("operations", "cycles"),
    [
        (f"sendrecv: {{{SHIFT}, size: 0}}", 7),
        ("bcast: {size: 0, algorithm: ap}", 2 * 8 + 4),
        ("bcast: {size: 0, algorithm: binomial}", 1 + 3 * 7),
        ("allreduce: {size: 0, type: double}", 1 + 3 * 7),
        ("allreduce: {size: 64, group: [rank]}", 1),
        ("bcast: {size: 64, group: [rank]}", 1),
    ],
)
def test_no_bytes_pay_for_their_handshakes_and_one_node_for_sync(mpesim, operations, cycles):
    assert mpesim.cycles(program(mpesim, 8, rest=f"[{operations}]")) == [cycles]


def test_a_lone_call_needs_bytes(mpesim):
    for workload in ("broadcast={size: 0}", "collective={operation: scan, size: 0}"):
        assert "size" in mpesim.refusal("run", "--set=nodes=4", f"--set={workload}")


def test_a_reduction_costs_its_words_and_exports_them(mpesim):
    call = "collective={operation: allreduce, algorithm: recursive_doubling, size: 64, type: float}"
    words = ["--set=nodes=8", f"--set={call}", "--set=timing.reduce=2"]
    point = mpesim.explain(*words)
    assert point["cycles"] == point["formula"]["cycles"] == 1 + 3 * (7 + 16 + 2 * 16)
    assert mpesim.cycles(exported(mpesim, *words)) == [point["cycles"] - 1]


def test_combining_takes_its_turn_on_the_core(mpesim):
    config = program(mpesim, 2, rest="[iallreduce: {size: 4}, compute: 100]")
    assert mpesim.cycles(config, "--set=timing.reduce=5") == [105]


def test_every_type_and_operator_gives_the_right_elements_on_an_odd_width(mpesim):
    config = mpesim.write(
        "nodes: 7\nbus: {width: 3}\n"
        "collective: {operation: allreduce, size: 200, algorithm: ring}\n"
        "sweep:\n  collective.op: [sum, prod, min, max]\n  collective.type: "
        "[int8, int16, int32, int64, uint8, uint16, uint32, uint64, float, double]\n"
    )
    assert [row["outcome"] for row in mpesim.rows(config)] == ["ok"] * 40


def test_a_param_may_stand_for_a_type_or_an_operator(mpesim):
    config = program(mpesim, 4, rest="[scan: {size: 12, type: real, op: how}]")
    words = [config, "--set=program.params.how=max"]
    assert mpesim.cycles(*words, "--set=program.params.real=float") == [1 + 2 * (7 + 3)]
    assert "one double takes 8" in mpesim.refusal("run", *words, "--set=program.params.real=double")


@pytest.mark.parametrize(
    ("first", "why"),
    [
        ("wait: left", "no operation of this node has `request: left`"),
        ("wait: []", "at least one request"),
        ("wait: {all: a, any: a}", "either `all` or `any`"),
        ("wait: [all, a]", "a word of `wait`"),
        ("wait: 3", "a request's name"),
        ("send: {to: 1, size: 4, request: a}", "write `isend`"),
        ("barrier: {request: a}", "write `ibarrier`"),
        ("sendrecv: {to: 1, size: 4}", "`from` is missing"),
        ("sendrecv: {to: 1, from: 9, size: 4}", "there is no node 9"),
        ("allreduce: {size: 8, type: int32}", "disagree on the type or op"),
        ("allreduce: {size: 6, type: int32}", "a multiple of 4"),
        ("allreduce: {size: 8, type: flaot}", "did you mean float?"),
        ("allgather: {size: 8, op: max}", "op"),
        ("scan: {size: 8, root: 1}", "root"),
        ("barrier: {group: []}", "at least one node"),
        (
            (
                "irecv: {from: 1, size: 4, request: a}, "
                "repeat: {times: 1e9, do: [isend: {to: 1, size: 4}, wait: a]}"
            ),
            "operations in one cycle",
        ),
    ],
)
def test_a_bad_operation_is_refused(mpesim, first, why):
    config = program(mpesim, 4, n0=f"[{first}]", rest="[allreduce: {size: 8}]")
    message = mpesim.refusal("run", config)
    assert "config.yaml:" in message
    assert why in message


def test_a_long_loop_that_waits_for_what_it_posts_is_accepted(mpesim):
    body = f"sendrecv: {{{SHIFT}, size: 4}}"
    for loop in (body, "wait: a, ibarrier: {request: a}"):
        mpesim("check", program(mpesim, 4, rest=f"[repeat: {{times: 1e9, do: [{loop}]}}]"))


def test_a_loop_of_calls_that_take_no_time_is_refused(mpesim):
    loop = "[repeat: {times: 1e18, do: [scan: {size: 4, group: [rank]}]}]"
    assert "takes no time" in mpesim.refusal(
        "run", program(mpesim, 2, rest=loop), "--set=timing.sync=0"
    )
