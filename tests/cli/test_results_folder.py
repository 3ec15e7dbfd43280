import csv
import json
import shutil
import signal
import subprocess
import time
import xml.etree.ElementTree as ET

import pytest

SMALL = "broadcast: {size: 4}\nsweep: {nodes: [4, 8]}\n"
AWKWARD = ["=1+1", "@cmd", '<script>"a", $x$</script>', "'quoted", "two\nlines"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_nothing_is_written_without_out(mpesim):
    mpesim("run", "ap_vs_apoc")
    assert contents(mpesim.folder) == {}


def test_a_moved_folder_runs_again_without_its_original_files(mpesim):
    mpesim("init", "ping_pong", "--out", "work")
    printed = mpesim(
        "run", "work/ping_pong.yaml", "--out=first", "--no-plots", "--format=csv"
    ).stdout
    shutil.rmtree(mpesim.folder / "work")
    moved = (mpesim.folder / "first").rename(mpesim.folder / "moved")
    before = contents(moved)
    assert before["results.csv"].decode() == printed
    assert json.loads(before["run.json"])["format_version"] == 2
    mpesim("run", "moved", "--out", "moved", "--no-plots")
    assert contents(moved) == before


def test_two_files_that_are_typed_alike_are_not_taken_for_one(mpesim):
    schedule = "num_ranks 2\nrank 0 {{ calc {} }}\n"
    mpesim.write(schedule.format(5), "study/a.goal")
    mpesim.write(schedule.format(9), "a.goal")
    config = mpesim.write("program: {goal: a.goal}\n", "study/it.yaml")
    words = (config, "--out=out", "--no-plots")
    assert "another way" in mpesim.refusal("run", *words, "--sweep=program.goal=a.goal")
    assert mpesim.cycles(*words, "--sweep=program.goal=./a.goal") == mpesim.cycles("out") == [9]


def test_files_that_are_not_ours_are_left_alone(mpesim):
    for name in ("results.csv", "run.json"):
        mpesim.write("mine", f"{name}.d/{name}")
        assert name in mpesim.refusal("run", "ap_vs_apoc", "--out", f"{name}.d")
        assert contents(mpesim.folder / f"{name}.d") == {name: b"mine"}


def test_a_results_folder_owns_only_what_it_wrote(mpesim):
    mpesim("run", mpesim.write(SMALL), "--out=out", "--no-plots")
    mpesim.write("mine", "out/inputs/ping_pong.goal")
    assert "ping_pong.goal" in mpesim.refusal("run", "ping_pong", "--out=out", "--no-plots")


def test_a_summary_has_no_stray_digits(mpesim):
    load = "random_busy: {count: 2}\nmax_cycles: 380\nsweep.seed: [1, 2, 3, 4, 5, 6]\n"
    config = mpesim.write("nodes: 4\nbroadcast.size: 4\n" + load)
    mpesim("run", config, "--out=out", "--no-plots", status=3)
    assert b",144.4034008," in mpesim.files("out")["summary.csv"]
    assert "twice" in mpesim("run", config, "--sweep=seed=1,1", "--set=max_cycles=999").stdout


def test_a_newer_folder_is_refused(mpesim):
    mpesim.write('{"format_version": 99}', "out/run.json")
    for command in ("run", "plot"):
        assert "newer" in mpesim.refusal(command, "out")


def test_an_interrupted_run_leaves_the_earlier_result(mpesim):
    config = mpesim.write(SMALL)
    mpesim("run", config, "--out", "out", "--no-plots")
    before = contents(mpesim.folder / "out")
    endless = "--set=program.per_node.rest=[repeat: {times: 1e14, do: [compute: 1]}]"
    words = [mpesim.program, "run", "--set=nodes=2", endless, "--out", "out"]
    with subprocess.Popen(words, cwd=mpesim.folder) as process:
        while contents(mpesim.folder / "out").keys() == before.keys():
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert contents(mpesim.folder / "out") == before


def test_a_full_disk_is_an_io_failure(mpesim):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        words = [mpesim.program, "run", "ap_vs_apoc", "--format=csv"]
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, "No space" in done.stderr) == (1, True)


@pytest.mark.heavy
def test_users_text_stays_text(mpesim):
    cases = [{"name": name} for name in AWKWARD]
    config = mpesim.write(SMALL + f"name: {json.dumps(AWKWARD[2])}\ncases: {json.dumps(cases)}\n")
    assert [row["case"] for row in mpesim.rows(config, "--out", "out")][::2] == AWKWARD
    assert [row["case"] for row in mpesim.rows("out")][::2] == AWKWARD
    with (mpesim.folder / "out/results.csv").open(newline="") as file:
        cells = [row["case"] for row in csv.DictReader(file)][::2]
    assert cells == ["'=1+1", "'@cmd", AWKWARD[2], "''quoted", AWKWARD[4]]
    texts = set(ET.parse(mpesim.folder / "out/cycles.svg").getroot().itertext())  # noqa: S314
    assert set(AWKWARD[:4]) <= texts


@pytest.mark.heavy
def test_the_demo_draws_and_restyles_without_simulating(mpesim):
    mpesim("run", "ap_vs_apoc", "--out", "out")
    before = contents(mpesim.folder / "out")
    assert {"speedup.png", "speedup.svg", "speedup.csv", "cycles.png"} <= before.keys()
    mpesim.write("font.size: 6\n", "small.mplstyle")
    sets = ["format=pdf", "width=8.5 cm", "where.broadcast.size=[4, 1 KiB]", "style=small.mplstyle"]
    mpesim("plot", "out", *(f"--set=plot.{it}" for it in sets))
    after = contents(mpesim.folder / "out")
    assert after["speedup.pdf"].startswith(b"%PDF")
    assert len(after["speedup.csv"].splitlines()) == 1 + 4 * 4 * 2
    assert after["results.csv"] == before["results.csv"]
    assert "only `plot` keys" in mpesim.refusal("plot", "out", "--set", "nodes=4")


@pytest.mark.heavy
def test_the_map_of_winners(mpesim):
    sweeps = ["nodes=4,64", "broadcast.size=4,4 KiB", "broadcast.algorithm=ap,binomial,mst"]
    mpesim("run", "winners", *(f"--sweep={it}" for it in sweeps), "--out", "out")
    with (mpesim.folder / "out/winners.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(r["nodes"], r["broadcast.size"], r["broadcast.algorithm"]) for r in rows] == [
        ("4", "4", "ap"),
        ("4", "4096", "ap"),
        ("64", "4", "binomial"),
        ("64", "4", "mst"),
        ("64", "4096", "ap"),
    ]
    assert float(rows[0]["lead"]) == pytest.approx(17 / 13, rel=1e-5)
