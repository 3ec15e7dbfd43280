"""Programs that are written once for all ranks."""

import json
import random
import re
import resource

import jsonschema
import pytest
import yaml

BINARY = ["+", "-", "*", "//", "%", "&", "|", "^", "<", "<=", "==", "!=", ">", ">=", "and", "or"]


def program(mpesim, rest, nodes=4, **params):
    config = {"nodes": nodes, "program": {"params": params, "per_node": {"rest": rest}}}
    return mpesim.write(yaml.safe_dump(config, sort_keys=False))


def random_expression(dice, depth):
    def inner():
        return random_expression(dice, depth - 1)

    if depth == 0:
        return dice.choice(["rank", "nodes", "halo", str(dice.randrange(10))])
    return dice.choice(
        [
            *[lambda: f"{inner()} {dice.choice(BINARY)} {inner()}"] * 6,
            lambda: f"({inner()})",
            lambda: f"{dice.choice('-+~')}{inner()}",
            lambda: f"(not {inner()})",
            lambda: f"({inner()} if ({inner()}) else {inner()})",
            lambda: f"{dice.choice(['min', 'max'])}({inner()}, {inner()})",
            lambda: f"abs({inner()})",
            lambda: f"(-({inner()}) ** 2 {dice.choice(['<<', '>>'])} rank)",
        ]
    )()


def test_expressions_follow_pythons_integer_rules(mpesim):
    dice, nodes, expected = random.Random(1), 5, {}
    while len(expected) < 400:
        text = f"({random_expression(dice, 3)}) + 10**12"
        scopes = [{"rank": rank, "nodes": nodes, "halo": -3} for rank in range(nodes)]
        try:
            values = [eval(text, scope) for scope in scopes]  # noqa: S307
        except ZeroDivisionError:
            continue
        if min(values) > 0:
            expected[text] = values
    config = program(mpesim, [{"compute": text} for text in expected], nodes, halo=-3)
    ranks = mpesim("export", config).stdout.split("\nrank ")[1:]
    found = zip(*(map(int, re.findall(r"calc (\d+)", rank)) for rank in ranks), strict=True)
    assert dict(zip(expected, map(list, found), strict=True)) == expected


def for_all_ranks(nodes):
    return [
        {"irecv": {"from": "(rank - 1) % nodes", "size": "halo * 2", "tag": "(rank - 1) % nodes"}},
        {"send": {"to": "right", "size": "halo * 2", "tag": "rank", "offset": "8 * rank"}},
        "wait",
        {"when": "rank % 2 == 1", "repeat": {"times": "rank", "do": [{"compute": "3 * rank"}]}},
        {"bcast": {"size": "halo", "root": "nodes - 1", "algorithm": "how", "segments": "nodes"}},
        {
            "when": f"rank < {nodes} // 2 * 2",
            "do": [{"allreduce": {"size": "8 + rank // 2", "group": "pair", "algorithm": "sum"}}],
        },
        {"send": {"to": "rank + 1", "size": "1 KiB // 4", "when": "rank == 0"}},
        {"recv": {"from": "source", "size": 256, "when": "rank == 1"}},
    ]


def written_out(rank, nodes):
    before, after = (rank - 1) % nodes, (rank + 1) % nodes
    pair = {"size": 8 + rank // 2, "group": [rank, rank ^ 1], "algorithm": "ring"}
    return [
        {"irecv": {"from": before, "size": 48, "tag": before}},
        {"send": {"to": after, "size": 48, "tag": rank, "offset": 8 * rank}},
        "wait",
        *[{"compute": 3 * rank}] * (rank if rank % 2 else 0),
        {"bcast": {"size": 24, "root": nodes - 1, "algorithm": "pipelined", "segments": nodes}},
        *[{"allreduce": pair}] * (rank < nodes // 2 * 2),
        *[{"send": {"to": 1, "size": 256}}] * (rank == 0),
        *[{"recv": {"from": "any", "size": 256}}] * (rank == 1),
    ]


@pytest.mark.parametrize("nodes", [2, 5, 16])
def test_it_gives_the_rows_of_the_same_program_written_out(mpesim, nodes):
    params = {"halo": 24, "right": "(rank + 1) % nodes", "how": "pipelined", "source": "any"}
    config = program(
        mpesim, for_all_ranks(nodes), nodes, **params, pair=["rank", "rank ^ 1"], sum="ring"
    )
    each = {rank: written_out(rank, nodes) for rank in range(nodes)}
    long = mpesim.write(json.dumps({"nodes": nodes, "program": {"per_node": each}}), "long.yaml")
    topologies = "--sweep=bus.topology=crossbar,shared,torus"
    rows = mpesim.rows(config, topologies, "--out=out", "--no-plots")
    assert rows == mpesim.rows(long, topologies) == mpesim.rows("out")
    jsonschema.validate(mpesim.resolved(config), json.loads(mpesim("schema").stdout))


def test_a_param_sweeps_like_any_key(mpesim):
    config = program(mpesim, [{"bcast": {"size": "bytes", "algorithm": "how"}}], how="ap")
    sizes = "--sweep=program.params.bytes={from: 512, to: 1 KiB, times: 2}"
    rows = mpesim.rows(config, sizes, "--sweep=program.params.how=ap,Binomial")
    assert [row["program.params.bytes"] for row in rows] == [512, 512, 1024, 1024]
    plain = ["--sweep=broadcast.size=512,1024", "--sweep=broadcast.algorithm=ap,binomial"]
    assert [row["cycles"] for row in rows] == mpesim.cycles("--set=nodes=4", *plain)


@pytest.mark.parametrize(
    ("operation", "said"),
    [
        ("compute: 8 // (2 - rank) % 5", "on rank 2, .* divides by zero"),
        ("send: {to: rank + 1, size: 4}", "on rank 3, .* is 4, but it must be from 0 to 3"),
        ("recv: {from: rank - 1, size: 4}", "on rank 0, .* is -1"),
        ("bcast: {size: rank - 1}", "on rank 0, .* is -1"),
        ("bcast: {size: rank + 1}", "on rank 1, .* disagree on the size"),
        ("barrier: {group: [rank, 0]}", "on rank 0, .* listed twice"),
        ("compute: 2 ** (60 + rank)", "on rank 3, .* 64 bits"),
        ("compute: 9 ** 9 ** 9", "64 bits"),
        ("compute: nodes / 2", "divide with //"),
        ("compute: rnak", "did you mean rank"),
        ("compute: width", "add it to `program.params`"),
        ("compute: loop", "defined by itself"),
        ("compute: 1 + loop", "defined by itself"),
        ("compute: rank * 0.5", "no whole number"),
        ("compute: (rank", 'expected "\\)"'),
        ("compute: rank \u2212 1", "typographic dash"),
        ("compute: __import__('os').system('false')", "is unknown"),
        ("compute: " + "(" * 5000 + "1" + ")" * 5000, "too deeply"),
        ("compute: " + "+".join(["rank"] * 5000), "limit of 1,000 terms"),
        ("{when: rank = 0, compute: 1}", "compare with =="),
        ("{when: rank == 0}", "one operation"),
        ("allreduce: {size: 4, algorithm: rnig}", "did you mean ring"),
    ],
    ids=lambda it: it[:30],
)
def test_an_error_names_its_line_before_anything_runs(mpesim, operation, said):
    head = "nodes: 4\nprogram:\n  params: {loop: loop}\n  per_node:\n    rest:\n      - wait\n"
    message = mpesim.refusal("run", mpesim.write(f"{head}      - {operation}\n"))
    assert "config.yaml:7: " in message
    assert re.search(said, message)


def test_what_a_rank_skips_is_not_evaluated(mpesim):
    guarded = [
        {"when": "rank > 0", "compute": "12 // rank"},
        {"compute": "rank and 12 // rank"},
        {"send": {"to": 99, "size": 4, "when": "nodes > 99"}},
        {"repeat": {"times": 10**18, "do": [{"when": "rank > 9", "compute": 1}, "wait"]}},
    ]
    assert mpesim.cycles(program(mpesim, guarded)) == [24]


def test_a_param_or_a_rest_that_nothing_uses_is_named(mpesim):
    config = program(mpesim, [{"compute": "used"}], 2, used=1, spare=2)
    assert re.findall(r"(\S+): no point uses", mpesim("run", config).stderr) == [
        "program.params.spare"
    ]
    listed = [f"--set=program.per_node.{node}=[compute: used + spare]" for node in (0, 1)]
    assert re.findall(r"(\S+): no point uses", mpesim("run", config, *listed).stderr) == [
        "program.per_node.rest"
    ]
    assert "rename it" in mpesim.refusal("run", config, "--set=program.params.rank=1")


@pytest.mark.heavy
def test_no_node_gets_a_copy_of_the_program(mpesim):
    def limit_memory():  # Written out, it would take over 1 GiB.
        resource.setrlimit(resource.RLIMIT_AS, (700 << 20, 700 << 20))

    block = {"when": "rank == 7", "do": [{"compute": f"rank + {step}"} for step in range(1200)]}
    with mpesim.start("run", program(mpesim, [block], 16384), preexec_fn=limit_memory) as process:
        assert process.stderr.read() == ""
    assert process.returncode == 0


def test_an_expression_may_begin_with_a_number_and_a_word(mpesim):
    config = program(mpesim, [{"compute": "1 and rank"}, {"compute": "0 or nodes"}], 3)
    assert mpesim.cycles(config) == [2 + 3]
