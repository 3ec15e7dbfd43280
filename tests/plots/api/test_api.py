"""`mpesim.run`, `explain` and `plot`, as a script or a notebook uses them."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster

import mpesim
from mpesim.api.calling import Request, call
from mpesim.api.frames import means_of, read_frame, write_folder
from mpesim.program import executable

ROOT = Path(__file__).resolve().parents[3]
pytestmark = pytest.mark.filterwarnings("ignore:.*seed. no point uses it")

POINT = {"nodes": 4, "busy": {1: 32}, "broadcast": {"size": 4}}
RIVALS = POINT | {
    "sweep": {"broadcast.size": [4, 8, 16], "broadcast.algorithm": ["ap", "apoc"]},
    "baseline": {"broadcast.algorithm": "ap"},
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*words):
    return subprocess.run([executable(), *words], capture_output=True, check=True).stdout


def python(script, **options):
    paths = os.environ | {"PYTHONPATH": str(ROOT / "plots")}
    return subprocess.Popen([sys.executable, "-c", script], env=paths, text=True, **options)


def test_the_rows_are_the_commands_and_no_file_is_left(capsys):
    rows = mpesim.run("ap_vs_apoc")
    assert rows.to_dict("records") == json.loads(command("run", "ap_vs_apoc", "--format", "json"))
    assert rows["cycles"].dtype == int
    assert (list(Path().iterdir()), *capsys.readouterr()) == ([], "", "")


def test_a_dict_means_what_the_file_does():
    Path("-a.yaml").write_text(json.dumps(RIVALS))
    pd.testing.assert_frame_equal(mpesim.run(RIVALS), mpesim.run(Path("-a.yaml")))
    assert list(mpesim.run(RIVALS, set={"broadcast.size": "4 B"})["cycles"]) == [21, 19]


def test_paths_in_a_dict_start_from_the_working_folder():
    command("init", "ping_pong")
    rows = mpesim.run({"program": {"goal": Path("ping_pong.goal")}})
    assert list(rows["cycles"]) == [162]


@pytest.mark.parametrize(
    "nodes",
    [[2, 5, 8], (2, 5, 8), range(2, 10, 3), np.arange(2, 9, 3), {"from": 2, "to": 8, "step": 3}],
)
def test_any_sequence_is_an_axis(nodes):
    rows = mpesim.run(set={"broadcast.size": np.int64(4)}, sweep={"nodes": nodes})
    assert list(rows["nodes"]) == [2, 5, 8]


def test_a_long_even_array_is_an_axis():
    point = mpesim.explain(POINT, sweep={"seed": np.arange(1, 90_001, 3)}, point=30_000)
    assert point["keys"] == {"seed": 89_998}


def test_a_long_uneven_list_keeps_its_values():
    seeds = [*range(1000), 5000]
    assert mpesim.explain(POINT, sweep={"seed": seeds}, point=1001)["keys"] == {"seed": 5000}


def test_bytes_are_hex_digits():
    assert Request.of(None, {"cipher.key": b"\x00\x1f"}).words == ['--set=cipher.key="001f"']


@pytest.mark.parametrize("names", [["=1+1", "'a", "NA", 'a,"b"\n', "λ😀"], ["1.50", "007"]])
def test_text_stays_text(names):
    rows = mpesim.run(POINT | {"cases": [{"name": name} for name in names]})
    assert list(rows["case"]) == names
    assert list(mpesim.plot(rows).data["cycles"]["case"]) == names


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: mpesim.run({"nodse": 4}), "did you mean nodes"),
        (lambda: mpesim.run("absent.yaml"), "no such file"),
        (lambda: mpesim.run(POINT, jobs=0), "--jobs"),
        (lambda: mpesim.run(POINT, resume=True), "also give out"),
        (lambda: mpesim.explain(POINT, point=2), "the config has 1 point"),
        (lambda: mpesim.plot("absent"), "has no run.json"),
        (lambda: mpesim.run(POINT, shard=3), "--shard"),
        (lambda: mpesim.run(POINT, set={"nodes": 4j}), "complex"),
        (
            lambda: mpesim.run(POINT, sweep={"seed": np.arange(300_000) ** 2}),
            "seed: too long .* {from, to, step}",
        ),
        (lambda: mpesim.plot(mpesim.run(RIVALS), y="cycels"), "did you mean cycles"),
        (lambda: mpesim.plot(mpesim.run(POINT).drop(columns="cycles")), "plot.y is missing"),
        (lambda: mpesim.plot(mpesim.run(POINT).head(0)), "no rows"),
    ],
)
def test_bad_input_raises_the_message(attempt, message):
    with pytest.raises(mpesim.BadInputError, match=message):
        attempt()


def test_other_failures_raise_too(monkeypatch):
    monkeypatch.setenv("MPESIM_PYTHON", "/no/python")
    with pytest.raises(mpesim.MpesimError, match="cannot run /no/python") as caught:
        mpesim.run(POINT, out="results")
    assert not isinstance(caught.value, mpesim.BadInputError)
    monkeypatch.setenv("MPESIM", "/no/mpesim")
    with pytest.raises(FileNotFoundError, match="MPESIM is /no/mpesim"):
        mpesim.run(POINT)


def test_failed_points_keep_their_rows():
    with pytest.warns(mpesim.PointFailedWarning, match="1 of 2 points failed") as caught:
        rows = mpesim.run(POINT, sweep={"max_cycles": [5, 500]})
    assert caught[0].filename == __file__
    assert list(rows["outcome"]) == ["limit", "ok"]
    assert list(rows["cycles"].fillna(-1)) == [-1, 19]


def test_whole_numbers_stay_exact_beside_a_gap():
    rows = read_frame(b"outcome,cycles,speedup\nlimit,,\nok,9007199254740993,1.0\n")
    assert list(rows["cycles"].dropna()) == [2**53 + 1]
    assert list(rows.dtypes[1:]) == ["Int64", float]


def test_shards_and_a_finished_folder_give_their_rows():
    whole = mpesim.run(RIVALS, out="whole", plots=False)
    assert not list(Path("whole").glob("*.png"))
    parts = [mpesim.run(RIVALS, shard=shard) for shard in [(1, 2), "2/2"]]
    assert list(pd.concat(parts)["cycles"]) == list(whole["cycles"])
    pd.testing.assert_frame_equal(mpesim.run(RIVALS, out="whole", plots=False, resume=True), whole)


def test_an_interrupt_of_python_alone_ends_the_run_and_keeps_its_points():
    script = f"""
import signal
import mpesim
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits SIG_IGN
try:
    mpesim.run({POINT}, sweep={{"seed": range(1, 300_000)}}, out="results", jobs=1)
except KeyboardInterrupt:
    print("stopped", flush=True)
    input()
"""
    with python(script, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as kernel:
        while len(started := psutil.Process(kernel.pid).children(recursive=True)) < 2:
            assert kernel.poll() is None
            time.sleep(0.05)
        time.sleep(0.3)
        kernel.send_signal(signal.SIGINT)
        assert kernel.stdout.readline() == "stopped\n"
        assert not any(process.is_running() for process in started)
        kernel.communicate("\n")
    with pytest.raises(mpesim.BadInputError, match="different config"):
        mpesim.run(POINT, out="results", resume=True)


@pytest.mark.parametrize("processes", [False, True])
def test_a_client_gives_the_same_rows(processes):
    command("init", "my_broadcast")
    job = {"config": "my_broadcast.yaml", "plugins": ["my_broadcast.py"]}
    local = mpesim.run(**job)
    options = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(protocol="tcp", host="127.0.0.1", processes=processes, **options) as cluster,
        Client(cluster) as client,
    ):
        pd.testing.assert_frame_equal(mpesim.run(**job, client=client), local)
        assert client.run(lambda dask_worker: dask_worker.state.executed_count).popitem()[1] > 1
        with pytest.raises(mpesim.BadInputError, match="nodes"):
            mpesim.run({"nodes": 0}, client=client)
    with pytest.raises(mpesim.MpesimError, match="the cluster failed"):
        mpesim.run(POINT, client=client)


def test_explain_gives_the_point_its_nodes_and_a_timeline():
    point = mpesim.explain(RIVALS, point=2)
    assert (point["cycles"], point["order"]) == (19, [0, 2, 3, 1])
    assert list(point.nodes["rank"]) == [0, 3, 1, 2]
    assert [axes.get_xlim()[0] for axes in point.timeline(first=5).axes] == [5, 5]


def test_an_explanation_shows_in_a_notebook_with_text_as_text():
    page = mpesim.explain(POINT | {"cases": [{"name": "<script>"}]})._repr_html_()
    assert "0 → 2 → 3 → 1" in page
    assert "data:image/png" in page
    assert "&lt;script&gt;" in page


def test_a_deadlock_is_explained():
    program = {"per_node": {"rest": [{"recv": {"from": "any", "size": 4}}]}}
    with pytest.warns(mpesim.PointFailedWarning):
        point = mpesim.explain({"nodes": 2, "program": program})
    assert point["outcome"] == "deadlock"
    assert "data:image/png" in point._repr_html_()


def test_a_timeline_is_never_of_another_config():
    Path("a.yaml").write_text(json.dumps(POINT))
    point = mpesim.explain("a.yaml")
    Path("a.yaml").write_text(json.dumps(POINT | {"nodes": 5}))
    with pytest.raises(mpesim.MpesimError, match="has changed"):
        point.timeline()


def test_rows_and_folders_give_the_commands_figure():
    Path("red.mplstyle").write_text("axes.prop_cycle: cycler(color=['red', 'blue'])")
    config = RIVALS | {"plot": {"y": "cycles", "style": "red.mplstyle", "width": "8 cm"}}
    rows = mpesim.run(config, sweep={"seed": [1, 2], "data": [True, False]}, out="results")
    Path("red.mplstyle").unlink()
    for figures in (mpesim.plot(rows), mpesim.plot("results")):
        assert figures["cycles"]._repr_png_()[0] == Path("results/cycles.png").read_bytes()
        assert figures._repr_html_().count("<img") == 1


def test_some_rows_can_be_drawn_and_restyled():
    rows = mpesim.run(RIVALS, sweep={"seed": [1, 2]})
    some = rows[(rows["broadcast.size"] > 4) & (rows["seed"] == 2)]
    figures = mpesim.plot(some, y="speedup", labels={"speedup": "Gain"})
    (axes,) = figures["speedup"].axes
    assert axes.get_ylabel() == "Gain"
    assert list(axes.lines[-1].get_ydata()) == pytest.approx([22 / 20, 24 / 22])
    assert list(figures.data["speedup"]["broadcast.size"]) == [8, 16]


SEEDED = POINT | {"traffic": {"rate": 0.2, "warmup_cycles": 50, "measure_cycles": 200}}


@pytest.mark.filterwarnings("ignore::mpesim.PointFailedWarning")
@pytest.mark.parametrize("seeds", [1, 2, 3, 6, 11])
def test_the_means_of_rows_are_the_commands(seeds):
    sweep = {"seed": range(seeds), "max_cycles": [5, 5000], "data": [True, False]}
    config = SEEDED | {"baseline": {"broadcast.algorithm": "ap"}}
    rows = mpesim.run(config, sweep=sweep, out="results", plots=False)
    write_folder(rows, Path())
    ours, theirs = (pd.read_csv(path) for path in ("summary.csv", "results/summary.csv"))
    pd.testing.assert_frame_equal(ours, theirs, rtol=1e-9)


def test_the_means_drawn_are_of_the_rows_given():
    rows = mpesim.run(POINT, sweep={"nodes": [4, 8], "seed": [1, 2, 3]})
    rows["cycles"] = [1, 2, 3, 100, 200, 900]
    some = rows[(rows["nodes"] > 4) & (rows["seed"] < 3)]
    (drawn,) = mpesim.plot(some, y="cycles").data["cycles"].to_dict("records")
    assert drawn["cycles_mean"] == 150
    assert drawn["cycles_high"] == pytest.approx(150 + 12.706205 * 50)


def test_means_take_any_keys_in_any_order():
    keys = pd.DataFrame({"lab": ["b", "=a", "b", "c", "=a", "b", "b"]})
    results = pd.DataFrame({"speedup": [2, 3, 8, 0, -1, np.inf]}, index=[0, 1, 2, 4, 5, 6])
    means = read_frame(means_of(keys, results))
    assert (list(means["lab"]), list(means["seeds"])) == (["b", "=a", "c"], [3, 2, 0])
    assert list(means["speedup_mean"].fillna(-1)) == [4, 3, -1]
    assert list(means["speedup_high"].notna()) == [True, False, False]


def test_rows_that_differ_only_in_their_seed_have_one_mean():
    rows = mpesim.run(POINT, sweep={"seed": [1, 2, 3]})
    rows["outcome"] = ["ok", "limit", "ok"]
    rows["cycles"] = [10, 999, 20]
    assert list(mpesim.plot(rows).data["cycles"]["cycles_mean"]) == [15]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "parse error"),
        ('{"keys": [], "rows": []}', "'results' not found"),
        ('{"keys": ["a"], "results": ["b"], "rows": [[1]]}', "a cell for each"),
        ('{"keys": ["a"], "results": ["b"], "rows": [[1, "2"]]}', "a number or null"),
    ],
)
def test_means_refuses_what_is_not_a_table(text, fault):
    with pytest.raises(mpesim.BadInputError, match=fault):
        call("means", Request(text=text))


@pytest.mark.heavy
def test_the_data_of_each_figure_is_safe_in_a_spreadsheet():
    cases = [{"name": name} for name in ("=1+1", "@a", "'b", "c")]
    config = POINT | {"cases": cases, "plot": {"pareto": ["cycles", "time_ns"], "format": "svg"}}
    mpesim.run(config, sweep={"seed": [1, 2]}, out="results")
    for name in ("cycles", "pareto"):
        written = pd.read_csv(f"results/{name}.csv")["case"].unique()
        assert list(written) == ["'=1+1", "'@a", "''b", "c"]


def test_traffic_alone_draws_its_latency_with_or_without_a_word_on_timing():
    mpesim.run({"nodes": 4, "traffic": SEEDED["traffic"]}, out="results", plots=False)
    drawn = ["latency_cycles", "accepted_rate", "link_use"]
    assert list(mpesim.plot("results")) == drawn
    run = json.loads(Path("results/run.json").read_text())
    assert run.pop("timed") is False
    Path("results/run.json").write_text(json.dumps(run))
    assert list(mpesim.plot("results")) == drawn


def test_link_maps_are_only_of_points_that_had_traffic():
    cases = [{"name": "quiet"}, {"name": "loud", "traffic": SEEDED["traffic"]}]
    mpesim.run(POINT | {"cases": cases}, out="cases", plots=False)
    assert set(mpesim.plot("cases", y="cycles").data["link_use"]["point"]) == {2}
    mpesim.run(POINT | {"baseline": {"traffic.rate": 0.01}}, out="baseline", plots=False)
    assert list(mpesim.plot("baseline", y="cycles")) == ["cycles"]


@pytest.mark.heavy
def test_the_manuals_examples_run():
    page = (ROOT / "docs/python.md").read_text()
    blocks = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert python("\n".join(blocks)).wait() == 0
    assert Path("speedup.pdf").read_bytes().startswith(b"%PDF")
