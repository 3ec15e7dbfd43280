"""The Verilog, through the command: against the SystemC model, and as a user meets it."""

import csv
import json
import os
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

FORWARD = ("--set", "timing.forward=1")
ONE_POINT = ("--set", "nodes=4", "--set", "broadcast.size=9", "--set", "busy.1=32", *FORWARD)
TWO_NODES = ("--set", "nodes=2", "--set", "rtl.slots=2", "--set", "broadcast.size=9", *FORWARD)

# The nodes, the algorithm, the status register, and how many cases.
DESIGNS = [
    (2, "ap", {}, 130),
    (3, "apoc_eager", {"bits": 2, "step": 24}, 300),
    (4, "ap", {}, 220),
    (5, "apoc1", {}, 220),
    (8, "apoc", {"bits": 3, "step": 10}, 140),
    (32, "apoc_eager", {"bits": 2, "step": 32}, 21),
]
SLOTS = 4


class Programs:
    """Each node's operations follow one order of all events, so only a `fwd` can deadlock them."""

    def __init__(self, draw, nodes, algorithm):
        self.draw, self.nodes, self.algorithm = draw, nodes, algorithm
        self.scripts = {node: [] for node in range(nodes)}
        self.outstanding = dict.fromkeys(range(nodes), 0)
        self.popular = draw.sample(range(nodes), 2)
        for _ in range(draw.randint(2, 12)):
            draw.choice([self.bcast, self.bcast, *[self.transfer] * 4, self.compute])()

    def add(self, node, verb, settings):
        if self.outstanding[node] == SLOTS:
            self.scripts[node].append("wait")
            self.outstanding[node] = 0
        if verb != "fwd" and self.draw.random() < 0.7:
            verb = "i" + verb
            self.outstanding[node] += 1
        self.scripts[node].append({verb: settings})

    def size(self):
        return self.draw.randint(1, self.draw.choice([4, 16, 100]))

    def bcast(self):
        root = self.draw.randrange(self.nodes)
        settings = {"root": root, "size": self.size(), "algorithm": self.algorithm}
        for node in self.scripts:
            self.add(node, "bcast", settings)

    def transfer(self):
        """Through up to two forwarders, and often between the same nodes with the same tag."""
        path = self.draw.sample(range(self.nodes), min(self.nodes, self.draw.choice([2, 2, 3, 4])))
        if self.draw.random() < 0.6:
            path = list(dict.fromkeys([*self.popular[::-1], *path]))[: len(path)][::-1]
        size, tag = self.size(), self.draw.randrange(2)
        self.add(path[0], "send", {"to": path[1], "size": size, "tag": tag})
        for place, node in enumerate(path[1:], start=1):
            room = size + self.draw.choice([0, 0, 9])
            settings = {"from": path[place - 1], "size": room, "tag": tag}
            if node == path[-1]:
                self.add(node, "recv", settings)
            else:
                self.add(node, "fwd", {**settings, "to": path[place + 1]})

    def compute(self):
        for node in self.draw.sample(range(self.nodes), self.draw.randint(1, 2)):
            self.scripts[node].append({"compute": self.draw.randint(0, 20)})


def random_config(seed, nodes, algorithm, status):
    draw = random.Random(f"{seed} {nodes} {algorithm}")
    busy = draw.sample(range(nodes), draw.randint(0, nodes))
    config = {
        "nodes": nodes,
        "seed": seed,
        "timing": {"forward": 1},
        "engine": {"sends": "in_order"},
        "status": status,
        "busy": {node: draw.randint(1, 80) for node in busy},
    }
    if seed % 3 == 0:
        size, root = draw.randint(1, 300), draw.randrange(nodes)
        return config | {"broadcast": {"algorithm": algorithm, "size": size, "root": root}}
    programs = Programs(draw, nodes, algorithm)
    programs.bcast()
    for _ in range(draw.randint(0, 3)):
        programs.transfer()
    return config | {"program": {"per_node": programs.scripts}}


def observed(mpesim, config, model):
    """What `explain` shows: the outcome, each order, each node's finishing cycle and its counts."""
    seen = mpesim.explain(mpesim.write(json.dumps(config)), "--model", model, status=None)
    if seen["outcome"] == "deadlock":
        return {"outcome": "deadlock", "after": re.search(r"after cycle \d+", seen["detail"])[0]}
    seen.pop("critical_path", None)
    # Bcasts of one cycle come in any order, and the roles that are shown are those of the first.
    seen["broadcasts"].sort(key=lambda it: (it["cycle"], it["order"]))
    if len({it["cycle"] for it in seen["broadcasts"][:2]}) < len(seen["broadcasts"][:2]):
        del seen["order"]
        seen["nodes"] = [[it["done_cycle"], it["transmit"], it["receive"]] for it in seen["nodes"]]
    return seen


def compare(mpesim, nodes, algorithm, status, cases):
    """Returns how many cases end as `ok`, which means that every byte arrived as it was sent."""
    finished = 0
    for seed in range(cases):
        config = random_config(seed, nodes, algorithm, status)
        expected = observed(mpesim, config, "tlm")
        assert observed(mpesim, config, "rtl") == expected, f"they differ on {json.dumps(config)}"
        finished += expected["outcome"] == "ok"
    return finished


@pytest.mark.heavy
@pytest.mark.parametrize("design", DESIGNS, ids=lambda it: f"{it[0]}-{it[1]}")
def test_the_models_agree_on_random_cases(mpesim, design):
    assert compare(mpesim, *design) >= 0.97 * design[-1]


@pytest.mark.parametrize("model", ["tlm", pytest.param("rtl", marks=pytest.mark.heavy)])
def test_a_locked_chain_keeps_out_a_transfer_that_outruns_its_burst(mpesim, model):
    """The head is done, and asks the tail to receive, long before the first word gets there."""
    nodes, algorithm, status, _ = DESIGNS[-1]
    bcast = {"bcast": {"size": 4, "algorithm": algorithm}}
    scripts = {
        0: [bcast, {"send": {"to": 31, "size": 4}}],
        31: [{"irecv": {"from": 0, "size": 4}}, bcast],
        "rest": [bcast],
    }
    config = {"nodes": nodes, "model": model, "status": status, "program": {"per_node": scripts}}
    # The burst starts in cycle 36 and its last link closes in 69. Only then is the request taken.
    assert mpesim.cycles(mpesim.write(json.dumps(config)), *FORWARD) == [69 + 5]


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("mpe_order.sv", "{1'b1, ~code}", "{1'b1, code}"),
        ("mpe_matcher.sv", "age_q == 2'd3", "age_q == 2'd2"),
        (
            "mpe_transmitter.sv",
            "word_i.bytes, word_i.data}",
            "word_i.bytes, word_i.data | 32'h100}",
        ),
    ],
    ids=["the order", "one cycle", "one bit"],
)
def test_the_comparison_finds_a_broken_engine(mpesim, monkeypatch, name, right, wrong):
    text = (mpesim.root / "models/rtl" / name).read_text()
    assert right in text
    mpesim.write(text.replace(right, wrong), f"broken/{name}")
    monkeypatch.setenv("MPESIM_RTL", "broken")
    with pytest.raises(AssertionError, match="they differ"):
        compare(mpesim, *DESIGNS[1])


@pytest.mark.heavy
def test_a_sweep_gives_the_same_rows_from_machines_that_are_used_again(mpesim):
    config = mpesim.write("""
        nodes: 4
        timing: {forward: 1}
        random_busy: {count: 2}
        baseline: {broadcast.algorithm: ap}
        sweep: {max_cycles: [300, 9999], data: [true, false], broadcast.size: [1, 70, 2047],
                broadcast.root: [0, 3], seed: [1, 2]}
    """)
    rows = mpesim.rows(config, "--model", "rtl", status=3)
    assert rows == mpesim.rows(config, status=3)
    assert {row["outcome"] for row in rows} == {"ok", "limit"}


@pytest.mark.heavy
def test_a_results_folder_runs_again_on_the_rtl(mpesim):
    first = mpesim.rows(*ONE_POINT, "--model", "rtl", "--out", "out", "--no-plots")
    assert mpesim.resolved("out")["model"] == "rtl"
    assert mpesim.rows("out") == first


@pytest.mark.heavy
def test_shards_time_limits_and_power_work_as_on_the_systemc_model(mpesim):
    words = ("rtl", "--set", "power.gating=true", "--timeout", 100, "--no-plots")
    for part in (1, 2):
        mpesim("run", *words, "--model", "rtl", "--shard", f"{part}/2", "--out", part)
    merged = mpesim("merge", 1, 2, "--out", "all", "--no-plots", "--format", "json").stdout
    expected = [row | {"model": "rtl"} for row in mpesim.rows(*words, "--model", "tlm")]
    assert json.loads(merged) == expected
    resumed = mpesim("run", "all", "--out", "all", "--resume", "--no-plots")
    assert " rtl " in resumed.stdout

    endless = program(mpesim, [{"compute": 10**12}])
    assert "--timeout" in mpesim.explain(endless, "--timeout", 0.05, status=3)["detail"]


@pytest.mark.heavy
def test_rows_from_other_verilog_are_not_resumed(mpesim, monkeypatch):
    words = ("run", *ONE_POINT, "--set", "broadcast.algorithm=ap", "--model", "rtl")
    mpesim(*words, "--out", "out", "--no-plots")
    mpesim.write("// Mine\n", "new/mpe.sv")
    monkeypatch.setenv("MPESIM_RTL", "new")
    assert "is from a different" in mpesim.refusal(*words, "--out", "out", "--resume")


@pytest.mark.heavy
def test_runs_that_start_together_build_once(mpesim, monkeypatch):
    text = (mpesim.root / "models/rtl/mpe_pkg.sv").read_text()
    mpesim.write(f"{text}// {random.random()}\n", "new/mpe_pkg.sv")
    monkeypatch.setenv("MPESIM_RTL", "new")
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: mpesim("run", *TWO_NODES, "--model", "rtl"), range(3)))
    assert sum("Building the RTL" in run.stderr for run in runs) == 1
    assert {run.stdout for run in runs} == {mpesim("run", *TWO_NODES).stdout}


@pytest.mark.heavy
def test_the_waveform_ends_in_the_cycle_of_the_result(mpesim):
    (cycles,) = mpesim.cycles(*TWO_NODES, "--model", "rtl", "--waveform", "one.vcd")
    waves = (mpesim.folder / "one.vcd").read_text()
    assert re.search(r"\$timescale\s+1ps", waves)
    done = re.search(r"\$var wire +4 (\S+) done_o ", waves)[1]
    steps = re.split(r"^#(\d+)$", waves, flags=re.MULTILINE)[1:]
    pulses = [
        int(time)
        for time, changes in zip(steps[::2], steps[1::2], strict=True)
        if re.search(rf"^b0*1[01]* {re.escape(done)}$", changes, flags=re.MULTILINE)
    ]
    assert pulses[-1] == cycles * 10_000


def program(mpesim, *scripts):
    per_node = {**dict(enumerate(scripts)), "rest": []}
    config = {
        "nodes": 4,
        "model": "rtl",
        "timing": {"forward": 1},
        "program": {"per_node": per_node},
    }
    return mpesim.write(json.dumps(config))


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("scripts", "outcome", "detail"),
    [
        ([[{"isend": {"to": 1, "size": 4}}] * 5], "limit", "4 slots; raise rtl.slots"),
        ([[{"send": {"to": 1, "size": 4}}]], "deadlock", "Send of 4 bytes to node 1"),
        (
            [[{"send": {"to": 1, "size": 9}}], [{"recv": {"from": 0, "size": 8}}]],
            "corrupt",
            "was sent 9 bytes by node 0, but its receive has room for 8",
        ),
    ],
)
def test_a_run_that_fails_says_why(mpesim, scripts, outcome, detail):
    seen = mpesim.explain(program(mpesim, *scripts), status=3)
    assert seen["outcome"] == outcome
    assert detail in seen["detail"]


@pytest.mark.heavy
def test_a_goal_schedule_with_an_empty_message_runs(mpesim):
    goal = "num_ranks 4\nrank 0 {\na: send 0b to 3\nb: calc 5\nb requires a\n}\n"
    mpesim.write(goal + "rank 3 {\na: recv 0b from 0\n}\n", "it.goal")
    words = ("--set", "program.goal=it.goal", *FORWARD)
    assert mpesim.rows(*words, "--model", "rtl") == mpesim.rows(*words)


@pytest.mark.heavy
def test_the_models_agree_on_requests_and_empty_messages(mpesim):
    shift = {"to": "(rank + 1) % nodes", "from": "(rank - 1) % nodes"}
    script = [
        {"sendrecv": {**shift, "size": "rank * 9", "recv_size": 40}},
        {"bcast": {"size": 0, "root": 2}},
        {"irecv": {"from": shift["from"], "size": 99, "request": "in"}},
        {"isend": {"to": shift["to"], "size": "99 - rank * 30"}},
        {"wait": "any"},
        {"compute": 3},
        {"wait": "in"},
        {"ibcast": {"size": 0}},
        {"ibcast": {"size": 5, "root": 1}},
    ]
    config = {"nodes": 4, "timing": {"forward": 1}, "program": {"per_node": {"rest": script}}}
    expected = observed(mpesim, config, "tlm")
    assert expected["outcome"] == "ok"
    assert observed(mpesim, config, "rtl") == expected


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("timing.forward=0", "timing.forward: the RTL forwards through a register"),
        ("timing.ready=0", "timing.ready: the RTL has only 1"),
        ("timing.reduce=1", "timing.reduce: the RTL has only 0"),
        ("bus.width=8", "bus.width: the RTL has only 4"),
        ("bus.topology=mesh", "bus.topology: the RTL has only crossbar"),
        ("bus.arbiter=fixed", "bus.arbiter: the RTL has only round_robin"),
        ("traffic.rate=0.1", "traffic: the RTL has no sources of traffic"),
        ("nodes=33", "2 to 32 nodes"),
        ("status.bits=7", "1 to 6 status bits"),
        ("status.thresholds=[8]", "status.thresholds: the RTL has no such setting"),
        ("broadcast.algorithm=binomial", "ap, apoc1, apoc or apoc_eager, not binomial"),
        ("broadcast.order=[0, 2, 1, 3]", "no `order`"),
        ("broadcast.steps=[send_request, recv_request, recv_ready, send_ready]", "no `steps`"),
        ("broadcast.size=17 MiB", "up to 16 MiB"),
        ("busy.2=1 GiB", "up to 16 MiB"),
        ("rtl.slots=3", "2, 4, 8 or 16"),
    ],
)
def test_a_setting_that_the_rtl_lacks_is_refused(mpesim, setting, message):
    config = mpesim.write("{nodes: 4, broadcast: {size: 4}, timing: {forward: 1}}")
    assert message in mpesim.refusal("run", config, "--model", "rtl", "--set", setting)


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ([{"recv": {"from": "any", "size": 4}}], "no `any`"),
        ([{"barrier": {"group": [0, 1]}}], "no barrier"),
        ([{"bcast": {"size": 4, "group": [0, 1]}}], "no `group`"),
        ([{"ibcast": {"size": 4, "group": ["rank"]}}], "no `group`"),
        ([{"iscan": {"size": 4}}], "no scan"),
        ([{"sendrecv": {"to": 1, "from": 1, "size": 4, "recv_tag": "any"}}], "no `any`"),
    ],
)
def test_an_operation_that_the_rtl_lacks_is_refused(mpesim, script, message):
    assert message in mpesim.refusal("run", program(mpesim, script, script))


def test_other_things_that_the_rtl_lacks_are_refused(mpesim):
    both = [{"bcast": {"size": 4, "algorithm": name}} for name in ("ap", "apoc")]
    assert "not both ap and apoc" in mpesim.refusal("run", program(mpesim, *[both] * 4))
    assert "timing.forward" in mpesim.refusal("run", "ap_vs_apoc", "--model", "rtl")
    for config in ("collectives", "topologies", "partitions", "packets"):
        assert "only a `broadcast`" in mpesim.refusal("run", config, "--model", "rtl")
    assert "use --waveform" in mpesim.refusal("explain", "rtl", "--point", 2, "--out", "out")
    limited = ("--model", "rtl", "--waveform", "it.vcd", "--timeout", 9)
    assert "max_cycles" in mpesim.refusal("run", *ONE_POINT, *limited)
    assert "add --model rtl" in mpesim.refusal("run", *ONE_POINT, "--waveform", "it.vcd")
    assert "one point" in mpesim.refusal("run", "rtl", "--waveform", "it.vcd")
    assert "apoc_exact" in mpesim.refusal("synth", "--set", "broadcast.algorithm=apoc_exact")


def test_a_missing_tool_is_named_once(mpesim, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(mpesim.folder))
    monkeypatch.setenv("PATH", str(mpesim.folder))
    assert mpesim("run", "rtl", status=1).stderr.count("needs `verilator`") == 1
    assert "needs `yosys`" in mpesim("synth", "--set", "seed=1", status=1).stderr


def stand_in(mpesim, monkeypatch, tool, script):
    """Puts a shell script first on the PATH."""
    (mpesim.folder / mpesim.write(f"#!/bin/sh\n{script}\n", f"bin/{tool}")).chmod(0o700)
    monkeypatch.setenv("PATH", str(mpesim.folder / "bin"), prepend=os.pathsep)


@pytest.mark.heavy
@pytest.mark.parametrize("tool", ["verilator", "c++"])
def test_a_build_does_not_outlive_its_tools(mpesim, monkeypatch, tool):
    words = ("run", *TWO_NODES, "--model", "rtl")
    mpesim(*words)
    assert "Building" not in mpesim(*words).stderr
    stand_in(mpesim, monkeypatch, tool, "echo the other one; exit 1")
    assert "the other one" in mpesim(*words, status=1).stderr


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("statistics", "complaint"),
    [
        ("1709 cells", "parse error"),
        ('{"design": {"transistors": 8}}', "estimated_num_transistors"),
        ('{"design": {"estimated_num_transistors": "8+", "num_cells_by_type": {"odd": 1}}}', "odd"),
    ],
)
def test_synth_fails_on_results_that_it_cannot_read(mpesim, monkeypatch, statistics, complaint):
    monkeypatch.setenv("XDG_CACHE_HOME", str(mpesim.folder))
    script = f"""[ "$1" = -V ] && echo Yosys 99 || echo '{statistics}' >stat.json"""
    stand_in(mpesim, monkeypatch, "yosys", script)
    said = mpesim("synth", *TWO_NODES, status=1).stderr
    assert "cannot count gates from what Yosys 99 left" in said
    assert complaint in said


@pytest.mark.heavy
class TestNewTools:
    @pytest.fixture(autouse=True)
    def _first_on_the_path(self, monkeypatch):
        folder = os.environ.get("MPESIM_TEST_NEW_TOOLS")
        if not folder:
            pytest.skip("set MPESIM_TEST_NEW_TOOLS to a folder with newer verilator and yosys")
        assert all(shutil.which(tool, path=folder) for tool in ("verilator", "yosys"))
        monkeypatch.setenv("PATH", folder, prepend=os.pathsep)

    def test_verilator_runs_a_point(self, mpesim):
        words = ("--set=nodes=4", "--set=busy.1=32", "--set=broadcast.size=64", *FORWARD)
        seen = mpesim.explain(*words, "--model=rtl")
        assert (seen["outcome"], seen["cycles"]) == ("ok", 36)
        assert seen["nodes"] == mpesim.explain(*words)["nodes"]

    def test_yosys_counts_gates(self, mpesim):
        words = ("--set=nodes=4", "--set=broadcast.algorithm=ap", "--set=seed=1")
        (row,) = json.loads(mpesim("synth", *words, "--format=json").stdout)
        assert row["flip_flops"] == 220
        # Each version maps a little differently. These are Yosys 0.23's.
        assert (row["mpe_gates"], row["mpe_depth"]) == (
            pytest.approx(2875, rel=0.05),
            pytest.approx(46, rel=0.2),
        )


@pytest.mark.heavy
@pytest.mark.parametrize(("name", "status"), [("gates.csv", 2), ("area.png", 0)])
def test_synth_keeps_files_that_are_not_its_own(mpesim, name, status):
    mpesim.write("mine", f"out/{name}")
    design = ("--set=nodes=4", "--set=broadcast.algorithm=apoc1", "--set=seed=1")
    said = mpesim("synth", *design, "--out", "out", status=status).stderr
    assert re.search(f"{name}.*(would be overwritten|left as it is)", said)
    assert (mpesim.folder / "out" / name).read_text() == "mine"


@pytest.mark.heavy
def test_synth_sets_gates_beside_speed_up(mpesim):
    designs = ("--set", "nodes=4", "--set", "status.bits=2", "--set", "status.step=512")
    designs += ("--sweep", "broadcast.algorithm=apoc1,apoc", "--sweep", "seed=1,2,3")
    shown = mpesim("synth", *designs, "--out", "out").stdout
    with (mpesim.folder / "out/gates.csv").open() as table:
        apoc1, apoc = csv.DictReader(table)
    for column in ("mpe_gates", "bus_gates"):
        assert 1000 < int(apoc1[column]) < int(apoc[column])
    assert 10 < int(apoc1["mpe_depth"]) < int(apoc["mpe_depth"])
    speedups = [row["speedup"] for row in mpesim.rows("gates", *designs)[-3:]]
    assert float(apoc["speedup"]) == pytest.approx(sum(speedups) / 3)
    assert re.search(rf"2,288 +{int(apoc['mpe_gates']):,}", shown)
    assert "4 nodes" in (mpesim.folder / "out/area.svg").read_text()
