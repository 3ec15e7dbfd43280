"""Whatever a user sets, owns or has waited for takes effect, stays, or is spoken of."""

import resource
import shutil
import subprocess

import numpy as np
import pytest

MESH = "nodes: 16\nbus: {topology: mesh}\ntraffic: {warmup_cycles: 100, measure_cycles: 3000}\n"
SMALL = "broadcast: {size: 4}\nsweep: {nodes: [4, 8]}\n"
SHORT_HOTSPOT = "--set=traffic={pattern: hotspot, warmup_cycles: 100, measure_cycles: 3000}"


def warnings(done):
    return [line for line in done.stderr.splitlines() if line.startswith("mpesim: warning: ")]


@pytest.mark.parametrize("option", ["--sweep=traffic.rate=", "--set=sweep.traffic.rate="])
def test_a_sweep_inside_a_set_map_applies_and_is_checked(mpesim, option):
    words = (mpesim.write(MESH), SHORT_HOTSPOT)
    rows = mpesim.rows(*words, option + "[0.02, 0.05]", "--out=out", "--no-plots")
    assert [row["traffic.rate"] for row in rows] == [0.02, 0.05]
    assert rows[0]["offered_rate"] < 0.03 < rows[1]["offered_rate"]
    assert mpesim.rows("out") == rows
    assert "no node 99" in mpesim.refusal("run", *words, "--sweep=traffic.hotspot=3,99")


@pytest.mark.parametrize(
    ("words", "lost"),
    [
        (["--set=nodes=4", "--sweep=nodes=4,8"], "nodes"),
        (["--set=broadcast.root=1", "--set=broadcast={size: 8}"], "broadcast.root"),
        (["--set=plot.width=3"], "plot.width"),
    ],
)
def test_an_option_that_comes_to_nothing_is_named(mpesim, words, lost):
    (warning,) = warnings(mpesim("run", mpesim.write(SMALL), *words))
    assert f": {lost}: " in warning


def test_a_files_sweep_that_a_set_map_drops_is_named(mpesim):
    (warning,) = warnings(mpesim("check", "ap_vs_apoc", "--set=busy={2: 8}", "--set=plot={}"))
    assert "sweep.busy.1: it has no effect" in warning
    assert not warnings(mpesim("check", "ap_vs_apoc", "--set=busy={1: 8}", "--set=plot={}"))


def test_a_cases_key_that_a_set_map_drops_is_named(mpesim):
    config = mpesim.write(SMALL + "cases: [{name: far, broadcast.root: 3}, {name: near}]")
    (warning,) = warnings(mpesim("check", config, "--set=broadcast={size: 8}"))
    assert "broadcast.root: it has no effect" in warning


@pytest.mark.parametrize("command", ["run", "check", "explain"])
def test_swept_keys_that_traffic_on_a_network_ignores(mpesim, command):
    sweep = "sweep: {bus.arbiter: [round_robin, oldest], bus.packet_words: [2, 16]}\n"
    arbiter, packets = warnings(mpesim(command, mpesim.write(MESH + sweep)))
    assert "config.yaml:4: bus.arbiter: no point uses it; it is used only where" in arbiter
    assert "`traffic.packet_words`" in packets


@pytest.mark.parametrize(
    ("more", "warns"),
    [
        ("bus.vcs: 2", True),
        ("bus.vcs: 4", False),  # It is the default, which every saved config spells out.
        ("bus.vcs: 2\nsweep.bus.topology: [crossbar, mesh]", False),
        ("bus.vcs: 2\nbaseline: {bus.topology: mesh}", False),
        ("cases: [{bus.vcs: 2}, {bus.topology: mesh}]", True),
        ("seed: 7", False),
        ("sweep.seed: [1, 2]", True),
        ("sweep.seed: [1, 2]\nrandom_busy: {count: 1}", False),
        ("sweep.seed: [1, 2]\nrandom_busy: {count: 0}", True),
        ("random_busy: {count: 0, max: 64}", True),
        ("random_busy: {max: 64}\nsweep.random_busy.count: [0, 1]", False),
        ("rtl.slots: 8", True),
    ],
)
def test_a_key_is_unused_only_if_no_point_uses_it(mpesim, more, warns):
    assert bool(warnings(mpesim("check", mpesim.write(SMALL + more)))) == warns


@pytest.mark.parametrize(("own", "warns"), [("0", False), ("0 1", True)])
def test_a_clock_for_all_cores_is_unused_if_each_has_its_own(mpesim, own, warns):
    config = "nodes: 2\ncipher: {algorithm: aes128, size: 1 KiB}\ncores.clock: 1 GHz\n"
    config += "".join(f"cores.{core}.clock: 2 GHz\n" for core in own.split())
    assert bool(warnings(mpesim("check", mpesim.write(config)))) == warns


def test_routers_are_unused_if_no_word_moves(mpesim):
    config = "nodes: 4\nprogram: {per_node: {rest: [compute: 5]}}\nbus: {topology: mesh, vcs: 2}"
    assert any("bus.vcs: no point" in it for it in warnings(mpesim("check", mpesim.write(config))))


def test_no_shipped_config_has_an_unused_key(mpesim):
    for path in (mpesim.root / "configs").glob("*.yaml"):
        plugin = path.with_suffix(".py")
        words = [f"--plugin={plugin}"] if plugin.exists() else []
        assert warnings(mpesim("check", path, *words)) == []


@pytest.mark.parametrize(
    ("words", "file"),
    [
        (["run", "status_bits", "--format=csv"], "results.csv"),
        (["run", "ap_vs_apoc"], "results.csv"),
        (["explain", "ap_vs_apoc", "--format=json"], "events.csv"),
        (["reproduce", "park2019"], "reproduce.csv"),
    ],
)
def test_a_closed_pipe_still_leaves_the_results(mpesim, words, file):
    mpesim(*words, "--no-plots", "--out=whole")
    command = [mpesim.program, *words, "--no-plots", "--out=out"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=mpesim.folder, **pipes) as process:
        process.stdout.close()
    assert process.returncode == 0
    assert mpesim.files("out")[file] == mpesim.files("whole")[file]


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("run ping_pong", "run.json"),
        ("run ping_pong", "inputs"),
        ("explain ping_pong", "trace.json"),
        ("reproduce park2019", "reproduce.csv"),
    ],
)
def test_a_users_file_is_not_overwritten_or_called_damage(mpesim, command, name):
    mpesim.write('{"mine": 1}', f"out/{name}")
    message = mpesim.refusal(*command.split(), "--out=out")
    assert f"{name} is not from" in message
    assert "damaged" not in message
    assert mpesim.files("out") == {name: b'{"mine": 1}'}


def test_an_explanation_owns_only_what_it_wrote(mpesim):
    mpesim("explain", "ping_pong", "--out=out", "--no-plots")
    mpesim.write("mine", "out/timeline.png")
    assert "timeline.png" in mpesim.refusal("explain", "ping_pong", "--out=out", "--no-plots")


@pytest.mark.heavy
def test_drawing_spares_a_users_figure_and_outlives_no_results(mpesim, monkeypatch):
    config = mpesim.write(SMALL)
    mpesim.write("mine", "out/cycles.csv")
    (warning,) = warnings(mpesim("run", config, "--out=out"))
    assert "cycles.csv" in warning
    assert {"report.html", "cycles.png"} <= mpesim.files("out").keys()

    mpesim.write("touched up", "out/cycles.svg")
    monkeypatch.setenv("MPESIM_PYTHON", shutil.which("false"))
    mpesim("run", config, "--set=broadcast.size=8", "--out=out", status=1)
    files = mpesim.files("out")
    assert not {"report.html", "cycles.png"} & files.keys()
    assert (files["cycles.csv"], files["cycles.svg"]) == (b"mine", b"touched up")


@pytest.mark.heavy
def test_a_users_table_is_not_taken_for_the_runs(mpesim):
    for name in ("summary.csv", "queues.csv", "links.csv"):
        mpesim.write("mine", f"out/{name}")
    assert not warnings(mpesim("run", mpesim.write(SMALL), "--out=out"))
    assert mpesim.files("out")["summary.csv"] == b"mine"


def test_a_run_without_resume_keeps_the_journal(mpesim, probe):
    words = (*probe.run, "--out=out", "--jobs=1")
    with probe.fault("stall20"), mpesim.start(*words) as process:
        mpesim.wait_for(lambda: 20 in probe.sizes())
        process.terminate()
    probe.forget()
    with probe.fault("stall1"), mpesim.start(*words) as process:
        assert "add --resume" in process.stderr.readline()
        mpesim.wait_for(probe.calls)
        process.terminate()
    probe.forget()
    mpesim(*words, "--resume")
    assert 1 not in probe.sizes()


def test_a_journal_gives_no_right_to_a_users_file(mpesim, probe):
    with probe.fault("stall20"), mpesim.start(*probe.run, "--out=out", "--jobs=1") as process:
        mpesim.wait_for(lambda: 20 in probe.sizes())
        process.terminate()
    mpesim.write("mine", "out/results.csv")
    assert "results.csv is not from" in mpesim.refusal(*probe.run, "--out=out", "--resume")


def test_resume_mixes_in_no_rows_from_before_a_correction(mpesim):
    shutil.copytree(mpesim.root / "tests/formats/v1", mpesim.folder, dirs_exist_ok=True)
    words = ("--out=broadcast", "--resume", "--no-plots")
    assert "different config" in mpesim.refusal("run", "ap_vs_apoc", *words)
    assert "every point runs again" in mpesim("run", "broadcast.yaml", *words).stderr
    assert "runs again" not in mpesim("run", "broadcast.yaml", *words).stderr


@pytest.mark.heavy
@pytest.mark.parametrize("change", ["broadcast.size=1 GiB", "nodes=65536"])
def test_running_out_of_memory_is_named_with_the_remedy(mpesim, change):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))

    words = ["run", "--set=nodes=2", "--set=broadcast.size=4", f"--set={change}"]
    with mpesim.start(*words, preexec_fn=limit_memory) as process:
        message = process.stderr.read()
    assert process.returncode == 3
    assert "ran out of memory; set `data: false`" in message


def test_a_killed_worker_is_put_down_to_memory(mpesim, probe):
    with probe.fault("die7"):
        assert "runs out of memory; if so, set" in mpesim(*probe.run, status=3).stderr


def plugin_words(mpesim, source):
    mine = "--set=broadcast={algorithm: mine, size: 4}"
    return ["--set=nodes=8", mine, "--plugin", mpesim.write(source, "mine.py")]


def test_the_timeout_covers_a_plugins_import(mpesim):
    words = plugin_words(mpesim, "while True: pass")
    assert "had not loaded within --timeout" in mpesim.refusal("run", *words, "--timeout=0.2")


@pytest.mark.parametrize(
    "source",
    [
        "import numpy\ndef mine(nodes, *_):\n    return [0, *numpy.random.permutation(7) + 1]",
        "def mine(nodes, *_):\n  import numpy.random as r\n  return [0, *r.permutation(7) + 1]",
    ],
)
def test_a_plugins_numpy_is_seeded_as_numpy_would_be(mpesim, source):
    point = mpesim.explain(*plugin_words(mpesim, source), "--set=seed=5")
    assert point["order"] == [0, *(np.random.RandomState(5).permutation(7) + 1)]


@pytest.mark.parametrize(
    "source",
    [
        "import helper\ndef mine(nodes, *_): return helper.order(nodes)",
        "def mine(nodes, *_):\n    from helper import order\n    return order(nodes)",
    ],
)
def test_what_a_plugin_imports_is_fingerprinted(mpesim, source):
    words = ["run", *plugin_words(mpesim, source), "--out=out", "--no-plots", "--resume"]
    mpesim.write("from deeper import order", "helper.py")
    mpesim.write("order = range", "deeper/__init__.py")
    mpesim(*words)
    mpesim(*words)
    mpesim.write("order = lambda nodes: [0, *range(nodes - 1, 0, -1)]", "deeper/__init__.py")
    assert "different config" in mpesim.refusal(*words)
