"""The headlines of report.html, for each kind of sweep."""

import pytest

from mpesim.pages.findings import findings
from mpesim.results.folder import read_results
from mpesim.results.settings import Settings

pytestmark = pytest.mark.heavy


@pytest.fixture
def headlines(mpesim):
    def of(*words, **plot):
        mpesim("run", *words, "--out", "out", "--no-plots")
        settings = Settings(**plot)
        return "\n".join(findings(read_results(mpesim.folder / "out", settings), settings))

    return of


def test_traffic_says_where_it_saturates_and_leaves_those_latencies_out(headlines):
    sweep = "sweep={bus.topology: [shared, crossbar], traffic.rate: [0.02, 0.2, 0.1]}"
    text = headlines("topologies", "--set", sweep)
    assert "6 points ran: 4 ok, 2 saturated." in text
    assert "is 0.1 (shared). No load that was tried saturates crossbar." in text
    [latency] = [line for line in text.splitlines() if line.startswith("Mean latency")]
    assert "short of saturation, is at most 5." in latency


def test_a_mean_over_seeds_is_a_gain_only_if_its_interval_says_so(headlines, mpesim):
    config = mpesim.write("""
        nodes: 8
        broadcast: {size: 4}
        random_busy: {min: 400, max: 800}
        sweep: {random_busy.count: [0, 1], seed: {from: 1, to: 20, step: 1}}
        baseline: {broadcast.algorithm: ap}
    """)
    assert "with 95% confidence: 1 quicker, 1 too close to tell." in headlines(config)


def test_the_best_choice_follows_the_result_that_is_drawn(headlines):
    words = ("packets", "--sweep", "packets.rate=55000,65000")
    text = headlines(*words, y=["throughput_packets_per_s"])
    assert "highest throughput, in 2 settings of the other keys: dynamic in 2." in text
    assert "at most 59,209 (Arrivals a second: 65000; Allocation: dynamic)" in text


def test_ties_are_counted_apart(headlines):
    sweep = "sweep={busy.1: [0, 32], broadcast.algorithm: [ap, apoc]}"
    text = headlines("ap_vs_apoc", "--set", "nodes=8", "--set", "broadcast.size=4", "--set", sweep)
    assert "2 points are set against the baseline: 1 quicker, 1 level." in text
    assert (
        "Algorithm with the lowest time, in 2 settings of the other keys: apoc in 1; a tie in 1."
        in text
    )


def test_power_gives_the_size_of_each_pareto_front(headlines):
    text = headlines("tarawneh2014_i7", y=["time_ms"], pareto=["time_ms", "mttf"])
    # At each of the five clocks, only the most threads are on the front.
    assert "The Pareto front of time and relative lifetime holds 5 of the 20 points." in text
