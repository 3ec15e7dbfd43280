"""Topologies, routings and deadlock, as a user meets them."""

import csv
import json
import re
from collections import Counter
from itertools import pairwise

import pytest

SHORT = "warmup_cycles: 200, measure_cycles: 1000"
NETWORKS = [
    "{topology: mesh, shape: [2, 2, 2], routing: min_adaptive}",
    "{topology: mesh, routing: odd_even, router_cycles: 1}",
    "{topology: torus, concentration: 2, routing: valiant, link_cycles: 3}",
    "{topology: mesh, failed_links: [[1, 2]]}",
    "{topology: fat_tree, radix: 2}",
    "{topology: flattened_butterfly, routing: o1turn}",
    "{topology: custom, concentration: 3, links: [[0, 1], [1, 2, 4], [2, 3], [3, 0]]}",
]
ANYNET = "router 0 node 0 node 1 router 1 5\nrouter 1 node 2 router 0 5 router 2\nrouter 2 node 3\n"
RING = "{topology: ring, vcs: 1, buffer_words: 2, allow_deadlock: true}"


def on(bus, nodes=16, traffic=""):
    return f"--set=nodes={nodes}", f"--set=bus={bus}", f"--set=traffic={{{SHORT}, {traffic}}}"


def table(path):
    return list(csv.DictReader(path.read_text().splitlines()))


@pytest.mark.parametrize(
    "workload",
    [
        "broadcast: {size: 300, algorithm: pipelined, segments: auto}",
        "broadcast: {size: 300, algorithm: distance_mst}",
        "collective: {operation: alltoall, size: 100}",
        (
            "program: {per_node: {0: [send: {to: 7, size: 500}, send: {to: 7, size: 4}], "
            "7: [recv: {from: 0, size: 500}, recv: {from: 0, size: 4}]}}"
        ),
        "cipher: {algorithm: aes128, mode: ctr, size: 4 KiB, memory: distributed}",
        "packets: {size: 512, count: 16, rate: 20000}",
    ],
)
def test_every_workload_runs_on_every_network_beside_traffic(mpesim, workload):
    cases = ", ".join(f"{{bus: {bus}}}" for bus in NETWORKS)
    text = f"nodes: 8\n{workload}\ntraffic: {{rate: 0.02, {SHORT}}}\ncases: [{cases}]\n"
    rows = mpesim.rows(mpesim.write(text))
    assert [row["outcome"] for row in rows] == ["ok"] * len(NETWORKS)


def test_odd_even_carries_transpose_beyond_the_limit_of_dimension_order(mpesim):
    words = ("--set=nodes=64", "--set=bus.topology=mesh", "--set=traffic.pattern=transpose")
    fixed, adaptive = mpesim.rows(
        *words, "--set=traffic.rate=0.18", "--sweep=bus.routing=dimension_order,odd_even"
    )
    assert (fixed["outcome"], adaptive["outcome"]) == ("saturated", "ok")
    assert adaptive["accepted_rate"] == pytest.approx(0.18, rel=0.02)


@pytest.mark.parametrize(
    ("nodes", "bus", "traffic", "booksim"),
    [
        (16, "{topology: mesh, routing: o1turn}", "{pattern: transpose, rate: 0.3}", 20.50),
        (16, "{topology: fat_tree, radix: 2}", "{rate: 0.38}", 31.53),
        (32, "{topology: mesh, shape: [2, 2, 2, 2, 2]}", "{rate: 0.43}", 23.49),
        (36, "{topology: torus, routing: wrap_classes}", "{pattern: tornado, rate: 0.16}", 27.89),
    ],
)
def test_other_sizes_have_the_latency_that_booksim_2_measured(mpesim, nodes, bus, traffic, booksim):
    (row,) = mpesim.rows(f"--set=nodes={nodes}", f"--set=bus={bus}", f"--set=traffic={traffic}")
    assert row["latency_cycles"] == pytest.approx(booksim, rel=0.05)


def test_the_manuals_table_of_routings(mpesim, doc_table):
    header, *lines = doc_table
    loads = ",".join(line[0] for line in lines)
    rows = mpesim.rows(
        "routings", "--set=traffic.pattern=transpose", f"--sweep=traffic.rate={loads}"
    )
    found = {
        (f"{it['traffic.rate']:.2f}", f"`{it['bus.routing']}`"): (
            f"{it['latency_cycles']:.1f}" if it["outcome"] == "ok" else it["outcome"]
        )
        for it in rows
    }
    assert lines == [[load, *(found[load, it] for it in header[1:])] for load, *_ in lines]


@pytest.mark.parametrize(
    ("bus", "pattern", "hops"),
    [
        ("{topology: torus, shape: [4, 2, 2]}", "neighbor", 3),
        ("{topology: ring, concentration: 2}", "tornado", 3),
        ("{topology: fat_tree, radix: 2}", "bit_complement", 6),
        ("{topology: flattened_butterfly}", "bit_complement", 2),
        ("{topology: crossbar}", "uniform", None),
    ],
)
def test_hops_are_the_links_between_routers(mpesim, bus, pattern, hops):
    (row,) = mpesim.rows(*on(bus, traffic=f"pattern: {pattern}"))
    assert row["hops"] == hops


@pytest.mark.parametrize(
    ("bus", "message"),
    [
        ("{topology: ring, failed_links: [[0, 1], [3, 4]]}", "routers {0, 4-7} and {1-3}"),
        ("{topology: custom, links: [[0, 1], [2, 3]], concentration: 2}", "{0-1} and {2-3}"),
        ("{topology: mesh, failed_links: [[0, 5]]}", "router 0 is linked to {1, 4}"),
        ("{topology: mesh, failed_links: [[0, 1]], routing: yx}", "leave bus.routing out"),
        ("{topology: fat_tree, forbidden_turns: [north_west]}", "leave bus.forbidden_turns out"),
        ("{topology: mesh, routing: odd_evn}", "odd_even"),
        ("{topology: fat_tree, routing: west_first}", "needs a mesh"),
        ("{topology: mesh, routing: min_adaptive, vcs: 1}", "use 2 or more"),
        ("{topology: mesh, forbidden_turns: [north_west]}", "can wait for the next"),
        ("{topology: ring, vcs: 1}", "->0 "),
        ("{topology: mesh, concentration: 3}", "do not fill routers of 3"),
        ("{topology: custom}", "bus.links"),
        ("{topology: custom, links: [[0, 1], [1, 0]]}", "linked twice"),
    ],
)
def test_a_network_that_cannot_work_is_refused(mpesim, bus, message):
    assert message in mpesim.refusal("run", *on(bus, 8))


def test_a_ring_with_one_channel_runs_until_it_deadlocks(mpesim):
    assert mpesim.rows(*on(RING, 8, "rate: 0.02"))[0]["outcome"] == "ok"
    words = on(RING, 8, "rate: 0.9, pattern: tornado")
    done = mpesim("run", *words, "--format=json", status=3)
    assert json.loads(done.stdout)[0]["outcome"] == "deadlock"
    assert re.search(r"packet \d+ to node \d waits for .*channel 0 of link \d->\d", done.stderr)
    explanation = mpesim.explain(*words, "--out=out", status=3)
    assert explanation["cycle_of_waits"] == [it["node"] for it in explanation["waits"]]
    assert (mpesim.folder / "out/walkthrough.html").exists()


def test_engines_can_deadlock_it_too_and_the_next_point_is_none_the_worse(mpesim):
    name = mpesim.write(
        f"nodes: 8\nbus: {RING}\ncollective: {{operation: alltoall, size: 4 KiB}}\n"
    )
    stuck, after = mpesim.rows(name, "--sweep=bus.vcs=1,2", "--jobs=1", status=3)
    assert stuck["outcome"] == "deadlock"
    assert [after["cycles"]] == mpesim.cycles(name, "--set=bus.vcs=2")


class TestANetworksDeadlock:
    WORDS = (
        "--set=nodes=8",
        "--set=traffic.rate=0.9",
        "--set=bus={topology: ring, vcs: 1, allow_deadlock: true}",
    )

    @pytest.mark.parametrize("warmup", [0, 2000])
    def test_the_windows_end_where_it_is_found(self, mpesim, warmup):
        words = (*self.WORDS, f"--set=traffic.warmup_cycles={warmup}")
        found = mpesim.explain(*words, "--out=out", "--no-plots", status=3)
        end = found["trace"]["last_cycle"]
        assert f"found deadlocked in cycle {end}\n" in found["detail"]
        assert found["trace"]["routers"]["last_cycle"] == end
        assert end - 64 < int(table(mpesim.folder / "out/routers.csv")[-1]["cycle"]) <= end
        scene = mpesim.explain(*words, "--scene", status=3)["scene"]
        assert (scene["first"], scene["last"]) == (end - 128, end)

    def test_a_late_one_is_traced_with_the_last_steps(self, mpesim):
        words = (
            *self.WORDS,
            "--set=traffic.rate=0.38",
            "--set=traffic.warmup_cycles=0",
            "--out=out",
        )
        done = mpesim("explain", *words, "--no-plots", "--format=json", status=3)
        end = json.loads(done.stdout)["trace"]["last_cycle"]
        rows = table(mpesim.folder / "out/routers.csv")
        assert 99_000 < len(rows) <= 100_000
        assert f"traced from cycle {int(rows[0]['cycle']):,} to {end:,}" in done.stderr

    def test_the_message_numbers_the_packets_and_goes_round_the_routers(self, mpesim):
        detail = mpesim.explain(*self.WORDS, "--out=out", "--no-plots", status=3)["detail"]
        stuck = re.findall(r"node (\d)'s packet (\d+) to node (\d) waits", detail)
        rows = table(mpesim.folder / "out/routers.csv")
        assert len(set(stuck)) == len(stuck) > 1
        assert set(stuck) <= {(it["source"], it["packet"], it["destination"]) for it in rows}
        routers = [int(it) for it in re.search(r"routers: (.*)", detail)[1].split(" -> ")]
        assert len(routers) == 9
        assert {(b - a) % 8 for a, b in pairwise(routers)} in ({1}, {7})

    def test_one_before_the_workload_is_dated_in_the_warm_up(self, mpesim):
        end = re.search(r"in cycle (\d+)", mpesim("run", *self.WORDS, status=3).stderr)[1]
        done = mpesim("run", *self.WORDS, "--set=broadcast.size=64", status=3)
        assert f"in cycle {end} of the warm-up" in done.stderr

    def test_the_routers_window_needs_no_plots(self, mpesim):
        words = ("explain", *self.WORDS, "--out=out", "--no-plots")
        mpesim(*words, "--from=600", "--to=610", status=3)
        cycles = {int(it["cycle"]) for it in table(mpesim.folder / "out/routers.csv")}
        assert cycles == set(range(600, 611))
        assert "the run ends in cycle" in mpesim(*words, "--from=9000", status=2).stderr
        plain = ("explain", "--set=nodes=2", "--set=broadcast.size=4", "--out=out", "--no-plots")
        assert "no routers to trace" in mpesim.refusal(*plain, "--from=1")


@pytest.mark.parametrize("routing", ["west_first", "north_last", "odd_even", "negative_first"])
def test_a_turn_model_runs_where_links_wrap_if_it_is_safe_or_allowed(mpesim, routing):
    ring = f"topology: ring, routing: {routing}"
    assert "can deadlock" in mpesim.refusal("run", *on(f"{{{ring}}}", 8))
    assert mpesim.rows(*on(f"{{{ring}, allow_deadlock: true}}", 8))[0]["outcome"] == "ok"
    assert mpesim.rows(*on(f"{{{ring}}}", 3))[0]["outcome"] == "ok"
    torus = on(f"{{topology: torus, routing: {routing}}}", 4)
    mpesim("run", *torus, status=0 if routing == "odd_even" else 2)


def test_negative_first_gains_nothing_on_transpose(mpesim):
    def load(bus):
        words = on(f"{{topology: mesh, {bus}}}", 64, "pattern: transpose, rate: 0.05")
        return mpesim.explain(*words)["channel_load"]

    usual = load("routing: dimension_order")
    assert load("routing: negative_first") == pytest.approx(usual, rel=0.05)
    assert load("forbidden_turns: [north_west, east_south]") < usual / 2


class TestAnynet:
    @pytest.mark.parametrize(
        "text",
        [
            ANYNET,
            "\ufeff# Three routers\r\n\r\n" + ANYNET.upper().replace("\n", " // \r\n"),
            ANYNET.replace(" ", "\t").replace("router\t2\tnode\t3", "node 3 router 2"),
        ],
    )
    def test_it_is_the_network_that_it_describes(self, mpesim, text):
        mpesim.write(text, "net")
        explanation = mpesim.explain(
            *on(
                "{topology: custom, links: net}",
                4,
                "rate: 0.001, pattern: bit_complement, packet_words: 1",
            ),
            "--set=traffic.measure_cycles=9000",
        )
        # From node 0 to node 3: three routers, and four more cycles on the slow link.
        assert explanation["latency_max_cycles"] == 4 * 3 + 4 + 1 + 1
        assert explanation["network"]["routers"] == 3

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ("router 0 node 0\nrouter 1 nod 1", "net:2"),
            ("router 0 node 0 node 2", "no node 1"),
            ("router 0 node 0\nrouter 1 node 0", "on router 0 already"),
            ("router 0 node 0 node 1", "set nodes: 2"),
        ],
    )
    def test_a_wrong_one_is_refused(self, mpesim, text, message):
        mpesim.write(text, "net")
        assert message in mpesim.refusal("run", *on("{topology: custom, links: net}", 4))

    def test_a_results_folder_keeps_it(self, mpesim):
        mpesim.write(ANYNET, "net")
        rows = mpesim.rows(*on("{topology: custom, links: net}", 4), "--out=out", "--no-plots")
        (mpesim.folder / "net").unlink()
        assert mpesim.rows("out") == rows


class TestPlugin:
    def test_the_templates_routings_give_the_rows_of_those_built_in(self, mpesim):
        mpesim("init", "my_routing")
        words = ("my_routing.yaml", "--plugin=my_routing.py", "--set=traffic.rate=0.25")
        rows = mpesim.rows(
            *words, "--sweep=bus.routing=my_xy,my_west_first,dimension_order,west_first"
        )
        figures = [row | {"bus.routing": ""} for row in rows]
        assert figures[:2] == figures[2:]
        assert figures[0] != figures[1]

    @pytest.mark.parametrize(
        ("body", "message"),
        [
            ("(router + 1) % 8", "can deadlock"),
            ("router ^ 1", "can go round for ever"),
            ("[]", "has no way on"),
            ("destination", "return one of"),
            ("1 / 0", "ZeroDivisionError"),
        ],
    )
    def test_a_wrong_one_is_refused(self, mpesim, body, message):
        mpesim.write(f"def own(router, destination, previous, network): return {body}", "own.py")
        words = on("{topology: ring, routing: own}", 8)
        assert message in mpesim.refusal("run", *words, "--plugin=own.py")


class TestExplain:
    @pytest.mark.parametrize(
        ("bus", "traffic"),
        [
            ("{topology: mesh}", "pattern: transpose"),
            ("{topology: mesh, routing: valiant}", "pattern: hotspot, hotspot_fraction: 0.1"),
            ("{topology: mesh, failed_links: [[5, 6]]}", "pattern: random_permutation"),
            ("{topology: torus, concentration: 4, routing: o1turn}", "pattern: uniform"),
        ],
    )
    def test_the_channel_load_is_what_the_busiest_link_carries(self, mpesim, bus, traffic):
        found = mpesim.explain(*on(bus, 16, traffic), "--set=traffic.measure_cycles=30000")
        assert found["channel_load"] == pytest.approx(found["peak_link_use"], rel=0.08)
        assert found["channel_load_bound"] == pytest.approx(0.1 / found["channel_load"])

    @pytest.mark.parametrize("scale", [0.5, 1])
    @pytest.mark.parametrize("source", ["flows: [[0, 15, 0.3], [1, 15, 0.3]]", "trace: t.csv"])
    def test_flows_and_traces_fill_a_link_at_a_scale(self, mpesim, source, scale):
        mpesim.write("0,0,15,300\n999,1,15,300\n", "t.csv")
        traffic = f"--set=traffic={{{source}, scale: {scale}}}"
        text = mpesim("explain", "--set=nodes=16", "--set=bus.topology=mesh", traffic).stdout
        full = re.search(r"full at a traffic.scale of (\S+)", text)[1]
        assert float(full) == pytest.approx(1 / 0.6, rel=0.001)

    @pytest.mark.parametrize("router", [1, 2, 4, 6])
    @pytest.mark.parametrize("link", [1, 4])
    def test_a_lone_packets_formula_is_exact_or_says_why_not(self, mpesim, router, link):
        mpesim.write("0,0,15,32\n", "t.csv")

        def explain(depth):
            bus = f"router_cycles: {router}, link_cycles: {link}, buffer_words: {depth}"
            words = ("--set=nodes=16", f"--set=bus={{topology: mesh, {bus}}}")
            return mpesim.explain(*words, "--set=traffic.trace=t.csv")

        formula = router * 7 + (link - 1) * 6 + 32 + 1
        shallow = explain(2)
        assert shallow["latency_cycles"] > formula
        ample = re.fullmatch(r"at least .* too shallow .*: (\d+) would do", shallow["lone_packet"])
        deep = explain(ample[1])
        assert deep["latency_cycles"] == formula
        assert "at least" not in deep["lone_packet"]

    def test_it_gives_the_measures_of_the_graph(self, mpesim):
        text = mpesim("explain", *on("{topology: mesh}", 64, "pattern: transpose")).stdout
        for line in ("Diameter +14 hops", "Mean hops +5.25", "width +8 links", "full at 0.142857"):
            assert re.search(line, text)

    def test_it_follows_a_packet(self, mpesim):
        program = "{0: [send: {to: 3, size: 16}], 3: [recv: {from: 0, size: 16}]}"
        words = ("--set=nodes=4", "--set=bus.topology=mesh", f"--set=program.per_node={program}")
        packet = mpesim.explain(*words)["network"]["slowest_packet"]
        start = packet["offered_cycle"]
        assert packet["arrived_cycle"] - start == 4 * 3 + 4 + 1
        assert [
            (it["router"], it["out_port"], it["buffered"] - start, it["tail_switched"] - start)
            for it in packet["routers"]
        ] == [(0, "east_1", 2, 6), (1, "south_3", 6, 10), (3, "node_3", 10, 14)]


class TestTraces:
    def test_every_flit_and_credit_is_accounted_for(self, mpesim):
        bus = "{topology: fat_tree, radix: 2, vcs: 2, buffer_words: 3}"
        explanation = mpesim.explain(
            "--set=nodes=8",
            f"--set=bus={bus}",
            "--set=collective={operation: alltoall, size: 40}",
            "--out=out",
            "--no-plots",
        )
        flits, spent = Counter(), Counter()
        rows = table(mpesim.folder / "out/routers.csv")
        for it in rows:
            source = (it["router"], it["in_port"], it["in_vc"])
            sink = (it["router"], it["out_port"], it["out_vc"])
            flits[source] += {"buffer": 1, "switch": -1}.get(it["step"], 0)
            spent[sink] += {"switch": 1, "credit": -1}.get(it["step"], 0)
            assert it["buffered_flits"] in {"", str(flits[source])}
            assert it["credits"] in {"", str(3 - spent[sink])}
        assert set(flits.values()) == {0}
        words = sum(
            it["kind"] == "data" and it["step"] == "switch" and "node" in it["out_port"]
            for it in rows
        )
        assert 4 * words == explanation["totals"]["transmit"]["bytes"]

    def test_waveforms_and_perfetto_show_the_stages(self, mpesim):
        words = ("--set=nodes=2", "--set=bus.topology=mesh", "--set=broadcast.size=16")
        stop = mpesim.explain(*words, "--out=out")["network"]["slowest_packet"]["routers"][1]
        bid, won, left = stop["buffered"], stop["allocated"] + 1, stop["tail_switched"] + 1

        vcd = (mpesim.folder / "out/trace.vcd").read_text()
        code = re.search(r"router1 .*?west_0 .*?string 1 (\S+) vc\d_stage", vcd, re.DOTALL)[1]
        changes = [
            (int(block.split()[0]), stage)
            for block in vcd.split("\n#")[1:]
            for stage in re.findall(rf"^s(\w+) {code}$", block, re.MULTILINE)
        ]
        assert changes == [
            (0, "unknown"),
            (bid, "vc_allocation"),
            (won, "switch_allocation"),
            (left, "idle"),
        ]

        events = json.loads((mpesim.folder / "out/trace.json").read_text())["traceEvents"]
        slices = {
            (it["name"], it["ts"], it["ts"] + it["dur"])
            for it in events
            if it.get("cat") == "router"
        }
        assert {("vc_allocation", bid, won), ("switch_allocation", won, left)} <= slices
        assert any(it["ph"] == "C" and it["name"].endswith("_credits") for it in events)

    def test_a_long_run_has_a_window(self, mpesim):
        words = ("explain", *on("{topology: mesh}", 64, "rate: 0.3"), "--out=out")
        last = re.search(r"traced from cycle 200 to (\d+)", mpesim(*words, "--no-plots").stderr)[1]
        assert table(mpesim.folder / "out/routers.csv")[-1]["cycle"] == last
        mpesim(*words, "--from=900", "--to=905")
        cycles = {int(it["cycle"]) for it in table(mpesim.folder / "out/routers.csv")}
        assert cycles == set(range(900, 906))


def test_links_csv_places_each_node_with_its_router(mpesim):
    mpesim("run", *on("{topology: fat_tree, radix: 2}", 4), "--out=out", "--no-plots")
    rows = table(mpesim.folder / "out/links.csv")
    places = {(it["link"], it["from"], it["to"]): (it["column"], it["row"]) for it in rows}
    assert places["transmit", "3", ""] == places["up", "1", "2"] == ("1", "1")
    assert places["down", "2", "1"] == ("0", "0")
