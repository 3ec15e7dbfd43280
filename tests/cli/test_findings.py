"""What report.html says in words and in numbers, for each kind of sweep."""

import json
import re

import pytest

from mpesim.pages.config_text import config_text
from mpesim.pages.failures import doubts, failures
from mpesim.pages.findings import comparisons, findings
from mpesim.pages.setup import glossary, setup
from mpesim.results.folder import read_results
from mpesim.results.settings import Settings
from mpesim.results.wording import Wording
from mpesim.text import distinct_numbers

pytestmark = pytest.mark.heavy

SEEDED = """
    nodes: 8
    broadcast: {size: 4}
    random_busy: {min: 400, max: 800}
    sweep: {random_busy.count: [0, 1], seed: {from: 1, to: 20, step: 1}}
    baseline: {broadcast.algorithm: ap}
"""


class Report:
    def __init__(self, folder, plot):
        self.folder = folder
        settings = Settings(
            **json.loads((folder / "run.json").read_text())["config"].get("plot", {}) | plot
        )
        self.results = read_results(folder, settings)
        self.setup = "\n".join(setup(self.results, Wording.of(self.results, settings.labels)))
        self.text = "\n".join(findings(self.results, settings))
        self.tables = {it.caption: it for it in comparisons(self.results, settings)}

    def table(self, caption):
        table = self.tables[caption]
        return {row[0]: dict(zip(table.headings, row, strict=True)) for row in table.rows}


@pytest.fixture
def report(mpesim):
    def of(*words, status=0, **plot):
        mpesim("run", *words, "--out", "out", "--no-plots", status=status)
        return Report(mpesim.folder / "out", plot)

    return of


@pytest.mark.parametrize(
    ("words", "ran", "won"),
    [
        (["ap_vs_apoc"], "with algorithm ap", "apoc wins. It has the lowest time in all 160"),
        (["collectives"], "the operation allreduce", "recursive_doubling at 4 B and 16 B"),
        (["ping_pong"], "the schedule ping_pong.goal", r"at least 50 cycles \(Bus width: 32 B\)"),
        (["program"], "It has 8 nodes", "Time is 61 cycles"),
        (["partitions", "--set=data=false"], "1 MiB of data", "Memory: shared wins"),
        (["gummadi2011"], "576 packets", "free core has the highest speed-up"),
        (["head_of_line", "--sweep=nodes=2,4"], "uniform traffic", "more is offered than the 0.6"),
    ],
)
def test_each_workload_says_what_ran_and_what_won(report, words, ran, won):
    said = report(*words)
    assert re.search(ran, said.setup), said.setup
    assert re.search(won, said.text), said.text


def test_names_are_explained_and_swept_defaults_are_not_shown(report, mpesim):
    said = report("ap_vs_apoc", "--set=nodes=4", "--sweep=bus.width=8,16")
    assert glossary(said.results)["apoc"].startswith("AP with order change")
    assert "the algorithm apoc" not in said.setup
    text = config_text(said.results.study)
    assert not re.search(r"^  (algorithm|width):", text, re.MULTILINE)
    assert mpesim.rows(mpesim.write(text)) == mpesim.rows("out")
    assert '"apoc"\n' not in config_text(report("paper_orders").results.study)


def test_saturation_is_a_range_and_those_latencies_are_left_out(report):
    sweep = "sweep={bus.topology: [shared, crossbar], traffic.rate: [0.02, 0.2, 0.1]}"
    said = report("topologies", "--set", sweep)
    assert "6 points ran: 4 ok, 2 saturated." in said.text
    assert "The most load is carried with crossbar." in said.text
    assert "at no load up to 0.2 for crossbar; between 0.02 and 0.1 for shared." in said.text
    assert "Mean latency, short of saturation, is at most 5." in said.text
    assert said.table("Mean latency (cycles), by topology")["0.2"]["shared"] == "saturated"
    assert list(said.table("Topology, ranked by mean latency")) == ["crossbar", "shared"]
    overloaded = report("topologies", "--set=bus.topology=shared", "--sweep=traffic.rate=0.2,0.3")
    assert "saturates at or below 0.2 words a node a cycle." in overloaded.text


def test_the_scale_of_flows_is_a_load_too(report):
    said = report("flows", "--set=traffic.measure_cycles=2000", "--sweep=traffic.scale=0.5,2")
    assert re.search(r"multiples of the given load.* between 0.5 and 2 for scattered", said.text)


def test_a_mean_is_a_gain_only_if_its_interval_says_so(report, mpesim):
    said = report(mpesim.write(SEEDED))
    assert "with 95% confidence: 1 quicker and 1 too close to tell." in said.text
    mean = said.results.summary.iloc[1]
    shown = "{:.4g} ({:.4g} to {:.4g})".format(
        *(float(mean[f"speedup_{it}"]) for it in ("mean", "low", "high"))
    )
    assert said.table("Speed-up over ap, by busy nodes")["1"]["Speed-up"] == shown


def test_one_seed_has_no_interval(report, mpesim):
    said = report(mpesim.write(SEEDED), "--sweep=seed=1")
    assert "1 quicker and 1 level." in said.text
    assert "There is one seed, so there is no interval" in said.text
    assert "95%" not in said.text + str(said.tables)


def test_overlapping_intervals_name_no_winner(report, mpesim):
    cases = "cases=[{name: a}, {name: b, random_busy.max: 790}]"
    said = report(mpesim.write(SEEDED), "--set=random_busy.count=1", "--set", cases, y=["cycles"])
    assert "Case: b and a are too close to tell apart for the lowest time" in said.text


RIVALS = """
    nodes: 16
    broadcast: {size: 256}
    random_busy: {count: 1}
    sweep: {broadcast.algorithm: [apoc, binomial], seed: {from: 1, to: 30, step: 1}}
"""


def test_a_lead_in_every_seed_wins_though_the_intervals_meet(report, mpesim):
    said = report(mpesim.write(RIVALS), "--sweep=broadcast.algorithm=ap,apoc")
    ap, apoc = (it for _, it in said.results.summary.iterrows())
    assert float(ap["cycles_low"]) < float(apoc["cycles_high"])
    assert "Algorithm: apoc has the lowest time" in said.text
    assert "1 random node still" in said.setup


def test_rivals_that_finished_different_seeds_have_no_winner(report, mpesim):
    said = report(mpesim.write(RIVALS), "--set=max_cycles=450", status=3)
    assert "a limit of 450 cycles" in said.setup
    counts = "they finished different seeds (21 for apoc and 8 for binomial)."
    assert f"no winner is named, as {counts}" in said.text
    table = said.table("Algorithm, ranked by seeds finished")
    assert [it["Seeds finished"] for it in table.values()] == ["21", "8"]
    assert "Behind the best" not in table["apoc"]

    said = report(mpesim.write(RIVALS), "--sweep=max_cycles=450,9000", status=3)
    assert f"That leaves out 1 other setting, where {counts}" in said.text
    assert ", 8 seeds" in str(said.tables)


def test_every_shared_setting_off_its_default_is_told(report, mpesim):
    config = mpesim.write("""
        nodes: 16
        broadcast: {size: 64, barrier: false, segments: 1}
        timing: {forward: 1, issue: 3}
        bus: {arbiter: tdma}
        busy: {3: 400}
        sweep: {broadcast.algorithm: [apoc, binomial, pipelined], busy.1: [0, 4]}
    """)
    said = report(config).setup
    assert (
        "also sets bus.arbiter = tdma, timing.forward = 1, broadcast.segments = 1, "
        "broadcast.barrier = false and busy.3 = 400."
    ) in said
    assert "There is no barrier" in said
    assert not re.search("also sets|barrier", report(mpesim.write(RIVALS)).setup)


@pytest.mark.parametrize(
    ("name", "ran"), [("packet_trace", "the packets of packet_trace.csv"), ("flows", "neighbours")]
)
def test_a_table_of_traffic_is_not_called_a_pattern(report, name, ran):
    said = report(name, "--sweep=traffic.scale=[0.5, 1]")
    assert ran in said.setup
    assert not re.search("uniform|a load of", said.setup)
    assert "uniform" not in glossary(said.results)
    assert ("may be chance" in said.text) == (name == "flows")


def test_the_best_choice_follows_the_result_that_is_drawn(report):
    said = report("packets", "--sweep", "packets.rate=55000,65000")
    assert "dynamic wins. It has the highest throughput in both settings" in said.text
    assert "at most 59,209 packets/s (Arrivals a second: 65000; Allocation: dynamic)" in said.text


def test_ties_are_counted_apart(report):
    sweep = "sweep={busy.1: [0, 32], broadcast.algorithm: [ap, apoc]}"
    said = report("ap_vs_apoc", "--set", "nodes=8", "--set", "broadcast.size=4", "--set", sweep)
    assert "2 points are set against the baseline (ap): 1 quicker and 1 level." in said.text
    assert "apoc is never beaten. It has the lowest time in 1 of the 2 settings" in said.text
    standings = said.table("Algorithm, ranked by time")
    assert [(name, it["Best in"], it["Tied for best in"]) for name, it in standings.items()] == [
        ("apoc", "1", "1"),
        ("ap", "0", "1"),
    ]


def test_cases_are_compared_in_numbers_with_their_nodes_and_baselines(report, mpesim):
    config = mpesim.write("""
        broadcast: {size: 4, algorithm: ap}
        cases:
          - {name: large, nodes: 16, baseline: {case: small}}
          - {name: small, nodes: 4}
          - {name: busy, nodes: 4, busy.1: 32, broadcast.algorithm: apoc,
             baseline: {broadcast.algorithm: ap}}
    """)
    rows = report(config).table("Case, ranked by time")
    assert [list(it.values()) for it in rows.values()] == [
        ["small", "4", "none", "13", "", "\N{MULTIPLICATION SIGN}1"],
        ["busy", "4", "ap", "19", "1.105", "\N{MULTIPLICATION SIGN}1.462"],
        ["large", "16", "case small", "37", "0.3514", "\N{MULTIPLICATION SIGN}2.846"],
    ]


def test_a_faster_clock_wins_though_it_takes_more_cycles(report, mpesim):
    config = mpesim.write("""
        broadcast: {size: 4}
        cases: [{name: slow, nodes: 4}, {name: fast, nodes: 8, bus.clock: 1 GHz}]
    """)
    assert "fast has the lowest time, 21 ns." in report(config).text


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ((0.101612, 0.101638), ["0.10161", "0.10164"]),
        ((0.1016, 0.1016), ["0.1016", "0.1016"]),
        ((123456.2, 123456.4), ["123,456.2", "123,456.4"]),
        ((9999.7, 2e9), ["9,999.7", "2,000,000,000"]),
    ],
)
def test_different_numbers_never_look_alike(values, shown):
    assert distinct_numbers(*values) == shown


def test_extremes_that_are_close_are_told_apart(report, mpesim):
    config = mpesim.write("{nodes: 4, broadcast.size: 4, sweep: {bus.clock: [1 GHz, 1.00001 GHz]}}")
    assert re.search(r"at most 13 ns .* at least 12\.9999 ns", report(config, y=["time_ns"]).text)


def test_a_failed_baseline_and_a_missing_record_are_told(report, mpesim):
    config = mpesim.write("{nodes: 4, broadcast: {size: 4}, baseline: {max_cycles: 2}}")
    said = report(config, status=3)
    [failure], note = failures(said.folder, said.results)
    assert (failure.points[0].startswith("The baseline of"), note) == (True, "")
    said = report("step_orders", status=3)
    (said.folder / "points.jsonl").unlink()
    assert "lacks the reason for 3 failed points" in failures(said.folder, said.results)[1]


def test_points_that_are_in_doubt_are_named(mpesim):
    config = mpesim.write("""
        nodes: 2
        traffic: {rate: 0.4, packet_words: 65536, injection: bursty, burst_packets: 1000}
        sweep: {seed: [1, 2, 3, 4, 5]}
    """)
    warned = mpesim("run", config, "--out=out", "--no-plots").stderr
    first, *_, rest = doubts(mpesim.folder / "out")
    assert first.removeprefix("Take care with ").removesuffix(".") in warned
    assert rest == "There is such a warning for 2 more points."


def test_power_gives_the_size_of_each_pareto_front(report):
    said = report("tarawneh2014_i7", y=["time_ms"], pareto=["time_ms", "mttf"])
    # At each of the five clocks, only the most threads are on the front.
    assert "The Pareto front of time and relative lifetime holds 5 of the 20 points." in said.text
