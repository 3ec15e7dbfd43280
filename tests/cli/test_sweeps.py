import csv
import io
import math
import os
import pty
import statistics
import subprocess

import pytest

BASE = "nodes: 8\nbusy: {1: 32}\nbroadcast: {size: 4}\n"


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_the_demo_prints_the_best_speed_ups_of_the_paper(mpesim):
    lines = [line.split() for line in mpesim("run", "ap_vs_apoc").stdout.splitlines()]
    best = [(*line[:3], line[-1]) for line in lines if "apoc" in line]
    assert best == [
        ("4", "32", "4", "1.105"),
        ("8", "32", "4", "1.261"),
        ("16", "128", "4", "1.255"),
        ("32", "128", "4", "1.423"),
    ]


def test_every_point_of_the_grid_meets_the_closed_form(mpesim):
    rows = mpesim.rows("ap_vs_apoc")
    assert len(rows) == 320
    for row in rows:
        nodes, busy = row["nodes"], row["busy.1"] // 4
        ap = busy + 2 * nodes + row["broadcast.size"] // 4 + 4
        saved = min(busy, nodes - 2) if row["broadcast.algorithm"] == "apoc" else 0
        assert (row["cycles"], row["saved_cycles"]) == (ap - saved, saved)
        assert (row["time_ns"], row["speedup"]) == (10 * (ap - saved), ap / (ap - saved))


def test_columns_and_order(mpesim):
    config = mpesim.write(
        BASE + "cases: [{name: slow, bus.clock: 1 kHz}, {}]\nbaseline: {nodes: 2}\n"
        "sweep: {broadcast.size: [1 KiB, 8], timing: [{sync: 2}, {}]}\n"
    )
    rows = table(mpesim("run", config, "--format", "csv").stdout)
    assert list(rows[0])[:7] == [
        *("case", "broadcast.size", "timing", "outcome", "cycles", "time_ns", "speedup")
    ]
    assert [tuple(row.values())[:3] for row in rows] == [
        (case, size, timing)
        for case in ("slow", "2")
        for size in ("1024", "8")
        for timing in ('{"sync":2}', "{}")
    ]


@pytest.mark.parametrize(
    ("sweep", "values"),
    [
        ("broadcast.size={from: 4, to: 1 KiB, times: 4}", [4, 16, 64, 256, 1024]),
        ("broadcast.size={from: 1, to: 5, times: 1.4}", [1, 2, 3, 4, 5]),
        ("nodes={from: 2, to: 9, step: 3}", [2, 5, 8]),
        ("nodes=4,8", [4, 8]),
        ("bus.clock={from: 100 MHz, to: 0.3 GHz, step: 100 MHz}", [10**8, 2 * 10**8, 3 * 10**8]),
        ("random_busy.fraction={from: 0.1, to: 0.3, step: 0.1}", [0.1, 0.2, 0.3]),
        ("status.thresholds=[[8], [8, 1 KiB]]", [[8], [8, 1024]]),
    ],
)
def test_axis_values_survive_a_results_folder(mpesim, sweep, values):
    words = ["--set", "nodes=8", "--set", "broadcast.size=4"]
    key = sweep.partition("=")[0]
    config = mpesim.write(mpesim("check", *words).stdout)
    rows = mpesim.rows(config, "--sweep", sweep, "--out", "out", "--no-plots")
    assert [row[key] for row in rows] == values
    assert mpesim.rows("out") == rows


@pytest.mark.parametrize("workload", ["packets: {count: 4}", "cipher: {algorithm: des, size: 8}"])
def test_a_range_of_real_values_is_not_rounded(mpesim, workload):
    config = mpesim.write(f"nodes: 8\ncores: {{threads: 2}}\n{workload}\n")
    key = workload.partition(":")[0] + ".cycles_per_byte"
    resolved = mpesim.resolved(config, f"--sweep={key}={{from: 1, to: 2.5, times: 1.5}}")
    assert resolved["sweep"][key] == [1, 1.5, 2.25]


def test_an_override_replaces_its_whole_key_and_nothing_else(mpesim):
    config = mpesim.write(BASE + "bus: {width: 8, clock: 1 GHz}\n")
    assert mpesim.resolved(config, "--set", "busy={2: 4}")["busy"] == {"2": 4}
    assert mpesim.resolved(config, "--set", "busy.2=4")["busy"] == {"1": 32, "2": 4}
    assert mpesim.resolved(config, "--set", "bus={width: 2}")["bus"]["clock"] == "100 MHz"
    assert mpesim.resolved(config, "--set", "bus.width=2")["bus"]["clock"] == "1000 MHz"
    assert mpesim.cycles(config, "--sweep", "busy=[{}, {last: 400}]") == [21, 65]


def test_set_beats_sweep_and_cases(mpesim):
    config = mpesim.write(
        BASE + "cases: [{nodes: 16}, {broadcast: {size: 4, algorithm: ap}}]\n"
        "sweep: {busy.1: [32, 128]}\n"
    )
    rows = mpesim.rows(config, "--set=nodes=4", "--set=busy.1=0", "--set=broadcast.size=8")
    assert [(row["busy.1"], row["cycles"]) for row in rows] == [(0, 14), (0, 14)]


def test_the_baseline_need_not_be_in_the_sweep_and_compares_time(mpesim):
    config = mpesim.write(BASE + "baseline: {broadcast.algorithm: ap, bus.clock: 50 MHz}\n")
    assert mpesim.rows(config)[0]["speedup"] == 2 * 29 / 23


def test_results_do_not_depend_on_jobs_or_on_what_a_worker_ran_before(mpesim):
    config = mpesim.write(
        "broadcast: {size: 37}\nrandom_busy: {fraction: 0.4}\nmax_cycles: 700\n"
        "cases: [{}, {broadcast.steps: [recv_ready, recv_request, send_request, send_ready]}]\n"
        "sweep: {broadcast.algorithm: [apoc, pipelined, two_tree], nodes: [70, 2, 33, 5]}\n"
    )
    outputs = {mpesim("run", config, "--format=csv", "--jobs", n, status=3).stdout for n in (1, 3)}
    assert len(outputs) == 1
    rows = mpesim.rows(config, status=3)
    assert {row["outcome"] for row in rows} == {"ok", "deadlock", "limit"}
    for number, row in enumerate(rows, start=1):
        fresh = mpesim.explain(config, "--point", number, status=0 if row["cycles"] else 3)
        assert row == {name: (fresh | fresh["keys"])[name] for name in row}


def test_a_failed_point_is_explained_and_the_others_run(mpesim):
    done = mpesim("run", "step_orders", "--format", "csv", status=3)
    assert [row["cycles"] for row in table(done.stdout)] == ["13", "11", "13", "", "", ""]
    assert (
        "node 1, in its Bcast of 4 bytes from node 0, waits for a ready from node 2" in done.stderr
    )
    assert "cycle of waits: 1 -> 2 -> 1" in done.stderr


def test_long_runs_are_exact_and_time_never_wraps(mpesim):
    sizes = [2**40, 2**52, 2**60, 2**52, 2**52, 2**52, 2**52, 4]
    rows = mpesim.rows(mpesim.write(BASE), f"--sweep=busy.1={sizes}", "--jobs=1", status=3)
    assert [row["cycles"] for row in rows] == [
        *(None if size == 2**60 else size // 4 + 15 for size in sizes[:-1]),
        21,
    ]
    assert rows[2]["outcome"] == "limit"


def test_algorithms_meet_the_same_random_load(mpesim):
    words = ["--set=nodes=10", "--set=random_busy={fraction: 0.25}", "--set=broadcast.size=4"]

    def load(*more):
        return [node["remaining_bytes"] for node in mpesim.explain(*words, *more)["nodes"]]

    assert load() == load("--set=broadcast.algorithm=binomial") != load("--set=seed=2")
    assert (load()[0], sum(map(bool, load()))) == (0, 3)


def test_the_summary_pairs_speed_ups_by_seed(mpesim):
    config = mpesim.write(
        "nodes: 16\nbroadcast: {size: 4}\nrandom_busy: {count: 5}\n"
        "sweep: {bus.width: [4, 8], seed: [1, 2, 3, 4, 5], status.bits: [1, 3]}\n"
        "baseline: {broadcast.algorithm: ap}\n"
    )
    rows = mpesim.rows(config, "--out", "out", "--no-plots")
    summary = table((mpesim.folder / "out/summary.csv").read_text())
    assert len(summary) == 4
    student = 2.7764451052  # for four degrees of freedom
    for line in summary:
        own = [r for r in rows if all(str(r[k]) == line[k] for k in ("bus.width", "status.bits"))]
        logs = [math.log(row["speedup"]) for row in own]
        half = student * statistics.stdev(logs) / math.sqrt(5)
        expected = [math.exp(statistics.mean(logs) + side * half) for side in (0, -1, 1)]
        assert [
            float(line[f"speedup_{part}"]) for part in ("mean", "low", "high")
        ] == pytest.approx(expected)
        assert float(line["cycles_mean"]) == pytest.approx(
            statistics.mean(r["cycles"] for r in own)
        )
        assert line["seeds"] == "5"


def test_the_eager_caveat_stands_beside_its_results(mpesim):
    config = mpesim.write(BASE)
    for command in ("run", "explain"):
        assert "ready: 0" in mpesim(command, config, "--set=broadcast.algorithm=apoc_eager").stdout
        assert "ready: 0" not in mpesim(command, config).stdout


@pytest.mark.heavy
def test_progress_shows_only_on_a_terminal(mpesim):
    words = ["run", mpesim.write(BASE), "--sweep=seed={from: 1, to: 1e6, step: 1}"]
    terminal, device = pty.openpty()
    with subprocess.Popen([mpesim.program, *words], cwd=mpesim.folder, stderr=device) as process:
        os.close(device)
        shown = b""
        while b"left" not in shown:
            shown += os.read(terminal, 1000)
        process.terminate()
    assert b"of 1,000,000 points" in shown
    assert mpesim("run", "status_bits").stderr == ""


@pytest.mark.heavy
def test_the_largest_machine(mpesim):
    assert mpesim.cycles(mpesim.write(BASE), "--set=nodes=65536") == [2 * 65536 + 5]
