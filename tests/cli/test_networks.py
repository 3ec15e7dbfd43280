"""Buses, networks and synthetic traffic, through the command."""

import csv

import pytest

TOPOLOGIES = [
    "crossbar",
    "shared",
    "multilayer",
    "ring",
    "mesh",
    "torus",
    "fat_tree",
    "flattened_butterfly",
]
PATTERNS = "uniform, transpose, bit_complement, bit_reverse, shuffle, tornado, neighbor, hotspot"
SHORT = "warmup_cycles: 200, measure_cycles: 1000"


def config(mpesim, *lines):
    return mpesim.write("\n".join(lines))


def table(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def test_every_pattern_runs_on_every_topology_whatever_the_jobs(mpesim):
    name = config(
        mpesim,
        "nodes: 16",
        f"traffic: {{rate: 0.02, {SHORT}}}",
        f"sweep: {{traffic.pattern: [{PATTERNS}], bus.topology: {TOPOLOGIES}}}",
    )
    rows = mpesim.rows(name, "--jobs", 1)
    assert rows == mpesim.rows(name, "--jobs", 3)
    assert len({row["offered_rate"] for row in rows}) == 1
    for row in rows:
        assert row["outcome"] == "ok"
        assert row["accepted_rate"] == pytest.approx(row["offered_rate"], rel=0.1)
        assert 4 <= row["latency_p50_cycles"] <= row["latency_p99_cycles"]


@pytest.mark.parametrize(("router_cycles", "words"), [(4, 1), (4, 20), (1, 4), (2, 4), (5, 4)])
def test_a_quiet_network_takes_its_routers_and_its_flits(mpesim, router_cycles, words):
    name = config(
        mpesim,
        "nodes: 8",
        f"bus: {{topology: ring, router_cycles: {router_cycles}}}",
        f"traffic: {{pattern: tornado, rate: 0.005, packet_words: {words}}}",
    )
    assert mpesim.rows(name)[0]["latency_p50_cycles"] == router_cycles * 4 + words + 1


def test_saturation_is_a_finding_that_keeps_its_figures(mpesim):
    name = config(mpesim, "nodes: 8", "bus: {topology: shared}", f"traffic: {{rate: 1, {SHORT}}}")
    [row] = mpesim.rows(name)
    assert (row["outcome"], row["cycles"], row["accepted_rate"]) == ("saturated", 1200, 0.125)
    assert row["latency_cycles"] > 100
    assert mpesim.rows(name, "--set", "max_cycles=1199", status=3)[0]["outcome"] == "limit"


def test_settings_of_other_topologies_leave_the_crossbar_alone(mpesim):
    name = config(
        mpesim,
        "nodes: 8",
        "busy: {1: 32}",
        "bus: {shape: [5, 5], vcs: 1, lanes: 1, packet_words: 1}",
        "broadcast: {algorithm: apoc, size: 4}",
    )
    [row] = mpesim.rows(name)
    assert row["cycles"] == 23
    assert "latency_cycles" not in row


def test_background_traffic_slows_a_broadcast_whose_time_is_reported(mpesim):
    name = config(
        mpesim,
        "nodes: 16",
        "bus: {topology: mesh}",
        "broadcast: {size: 256}",
        "cases: [{name: alone}, {traffic.rate: 0}, {traffic.rate: 0.5}]",
        "baseline: {broadcast.algorithm: ap}",
    )
    alone, silent, loaded = mpesim.rows(name)
    assert alone["cycles"] == silent["cycles"] < loaded["cycles"] < 2000
    assert (alone["accepted_rate"], silent["accepted_rate"]) == (None, 0)
    assert loaded["accepted_rate"] == pytest.approx(0.5, rel=0.02)
    assert loaded["transfers"] == 15


def test_a_starved_broadcast_ends_and_says_why(mpesim):
    name = config(
        mpesim,
        "nodes: 4",
        "bus: {topology: shared, arbiter: fixed}",
        "broadcast: {size: 4}",
        "traffic: {rate: 1, packet_words: 1}",
    )
    assert "starved" in mpesim("run", name, status=3).stderr


def test_distance_mst_knows_the_mesh(mpesim):
    name = config(mpesim, "nodes: 16", "broadcast: {algorithm: distance_mst, size: 4}")

    def sends(topology):
        nodes = mpesim.explain(name, "--set", f"bus.topology={topology}")["nodes"]
        return [node["transmit"]["transfers"] for node in nodes]

    assert sends("mesh") != sends("crossbar") == sends("shared")


def test_reordering_helps_on_a_bus_and_can_hurt_on_a_mesh(mpesim):
    rows = mpesim.rows("apoc_topologies", "--set", "seed=1", "--set", "random_busy.count=32")
    saved = {row["bus.topology"]: row["saved_cycles"] for row in rows}
    assert saved["shared"] == saved["crossbar"] > 0 > saved["mesh"]


def test_explain_lists_links_and_keeps_the_crossbars_formula_to_the_crossbar(mpesim):
    name = config(
        mpesim,
        "nodes: 4",
        "bus: {topology: mesh, shape: [4, 1]}",
        f"traffic: {{pattern: bit_complement, rate: 0.3, {SHORT}}}",
    )
    busiest = mpesim.explain(name)["links"][0]
    assert {busiest["from"], busiest["to"]} == {1, 2}
    assert busiest["use"] == pytest.approx(0.6, abs=0.1)
    assert "4H + 4 + 1" in mpesim("explain", name).stdout
    broadcast = ["--set", "nodes=4", "--set", "broadcast.size=64"]
    assert mpesim.explain(*broadcast, "--set", "bus.topology=shared")["formula"] is None


@pytest.mark.parametrize(
    ("settings", "key", "cause"),
    [
        ("bus: {topology: mesh, shape: [4, 4]}", "bus.shape", "does not make 8 nodes"),
        ("bus: {topology: mesh, shape: []}", "bus.shape", "from 1 to 16 numbers"),
        ("bus: {topology: mesh, shape: 4x2}", "bus.shape", "such as [8, 4]"),
        ("bus: {topology: torus, vcs: 1}", "bus.vcs", "dateline"),
        ("bus: {topology: ring, vcs: 1}", "bus.vcs", "dateline"),
        ("bus: {topology: mseh}", "bus.topology", "mesh"),
        ("bus: {tickets: {8: 2}}", "bus.tickets.8", "no node 8"),
        ("traffic.pattern: transpose", "traffic.pattern", "square number"),
        ("traffic.pattern: transpose\nbus.topology: mesh", "traffic.pattern", "4 by 2"),
        ("traffic.pattern: shuffle\nsweep: {nodes: [6]}", "traffic.pattern", "power of two"),
        ("traffic.pattern: hotspot\ntraffic.hotspot: 8", "traffic.hotspot", "no node 8"),
        ("traffic.rate: 20", "traffic.rate", "from 0 to 1"),
        ("bus: {topology: mesh, buffer_words: 1024}\nsweep: {nodes: [65536]}", "bus.", "limit"),
    ],
)
def test_what_cannot_be_built_is_refused(mpesim, settings, key, cause):
    name = config(mpesim, "nodes: 8", "traffic.packet_words: 2", settings)
    message = mpesim.refusal("run", name)
    assert key in message
    assert cause in message


def test_a_long_sweep_prints_the_most_that_each_curve_accepts(mpesim):
    name = config(
        mpesim,
        "nodes: 4",
        f"traffic: {{{SHORT}}}",
        "sweep: {bus.topology: [shared, crossbar], traffic.rate: {from: 0, to: 1, step: 0.04}}",
    )
    text = mpesim("run", name).stdout
    assert "highest accepted load for each curve" in text
    assert "0.250000" in text


def test_links_csv_replaces_only_its_own_kind(mpesim):
    traffic = ["run", "--set=nodes=4", f"--set=traffic={{{SHORT}}}", "--no-plots", "--out=out"]
    broadcast = ["run", "--set=nodes=4", "--set=broadcast.size=4", "--no-plots", "--out=out"]
    links = mpesim.folder / "out/links.csv"
    mpesim(*traffic)
    mpesim(*traffic)
    assert len(table(links)) == 8
    mpesim(*broadcast)
    assert not links.exists()
    links.write_text("mine")
    mpesim(*broadcast)
    assert "links.csv" in mpesim.refusal(*traffic)
    assert links.read_text() == "mine"


@pytest.mark.heavy
def test_figures_show_latency_against_load_and_each_topologys_links(mpesim):
    name = config(
        mpesim,
        "nodes: 9",
        f"traffic: {{{SHORT}}}",
        f"sweep: {{bus.topology: {TOPOLOGIES}, traffic.rate: [0.02, 0.05, 1]}}",
    )
    mpesim("run", name, "--out", "out")
    out = mpesim.folder / "out"
    assert [row["saturated"] for row in table(out / "latency_cycles.csv")[:3]] == [
        "false",
        "false",
        "true",
    ]
    assert "cross marks saturation" in (out / "latency_cycles.svg").read_text()
    shown = table(out / "link_use.csv")
    assert {row["point"] for row in shown} == {"2", "5", "8", "11", "14", "17", "20", "23"}
    assert all(row in table(out / "links.csv") for row in shown[::25])
    assert sum(row["point"] == "17" for row in shown) == 9 * 6

    mpesim("plot", "out", "--set", "plot.where={traffic.rate: 1, bus.topology: mesh}")
    assert {row["point"] for row in table(out / "link_use.csv")} == {"15"}


@pytest.mark.heavy
def test_a_large_crossbar_tends_to_two_less_root_two(mpesim):
    [row] = mpesim.rows("head_of_line", "--set=nodes=256", "--set=traffic.measure_cycles=2000")
    assert row["accepted_rate"] == pytest.approx(2 - 2**0.5, rel=0.01)


@pytest.mark.parametrize("topology", ["shared", "ring", "mesh"])
@pytest.mark.parametrize("traffic", [[], ["--set=traffic.rate=0.1"]])
def test_max_cycles_is_exact_and_always_ends_a_run(mpesim, topology, traffic):
    words = [
        "--set=nodes=4",
        "--set=broadcast.size=1024",
        f"--set=bus.topology={topology}",
        *traffic,
    ]
    (cycles,) = mpesim.cycles(*words)
    rows = mpesim.rows(*words, f"--sweep=max_cycles=100,{cycles - 1},{cycles}", status=3)
    assert [row["cycles"] for row in rows] == [None, None, cycles]


@pytest.mark.parametrize(
    "workload",
    [
        "nodes: 8\npackets: {count: 3, rate: 100}\n",
        (
            "nodes: 2\nbroadcast.size: 256 KiB\n"
            "bus: {topology: mesh, packet_words: 65536, buffer_words: 1}\n"
        ),
    ],
)
def test_a_long_wait_is_not_starvation(mpesim, workload):
    name = mpesim.write(workload)
    assert mpesim.cycles(name, "--set=traffic.rate=0") == mpesim.cycles(name)


def test_deep_buffers_do_not_hide_saturation(mpesim):
    traffic = "traffic: {pattern: bit_complement, rate: 0.6, measure_cycles: 3000}\n"
    name = mpesim.write("nodes: 16\nbus: {topology: mesh, buffer_words: 1024}\n" + traffic)
    (row,) = mpesim.rows(name, "--set=baseline={bus.topology: crossbar}")
    assert (row["outcome"], row["speedup"]) == ("saturated", None)
    assert "no engine" in mpesim.refusal("run", name, "--set=busy.1=4")
