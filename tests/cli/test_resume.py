"""Interruptions, faults and runaway points lose nothing."""

import csv
import resource
import signal
import socket
import subprocess
import sys

import pytest

MANY = ["--set=nodes=2", "--set=broadcast.size=4", "--sweep=seed={from: 1, to: 12000, step: 1}"]
RUNAWAY = (
    "nodes: 2\nsweep:\n  program.per_node.rest:\n"
    "    [[compute: 1], [repeat: {times: 1e14, do: [compute: 1]}], [compute: 3]]\n"
)


def journalled(mpesim):
    return sum(path.read_text().count("]\n") for path in mpesim.folder.glob("out/.*-journal"))


def outcomes(text):
    return [row["outcome"] for row in csv.DictReader(text.splitlines())]


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_resume_keeps_finished_points_and_ends_with_the_same_bytes(mpesim, probe, blow):
    whole = mpesim(*probe.run, "--out=whole").stdout
    with probe.fault("stall1"), mpesim.start(*probe.run, "--out=out", "--jobs=2") as process:
        # The first point is stuck, so these have all finished out of turn.
        mpesim.wait_for(lambda: journalled(mpesim) == 19)
        process.send_signal(blow)
        assert process.wait() == (-blow if blow == signal.SIGKILL else 130)
        mpesim.wait_for(probe.all_have_ended)
        assert blow == signal.SIGKILL or "--resume" in process.stderr.read()
    assert not (mpesim.folder / "out/results.csv").exists()

    probe.forget()
    assert mpesim(*probe.run, "--out=out", "--resume").stdout == whole
    assert probe.sizes() == [1]
    assert mpesim.files("out") == mpesim.files("whole")


def test_resume_after_the_disk_fills_twice(mpesim):
    words = ["run", *MANY, "--no-plots"]
    mpesim(*words, "--out=whole")
    kept = 0
    for room in (300_000, 600_000):

        def limit_files(room=room):
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        with mpesim.start(*words, "--out=out", "--resume", preexec_fn=limit_files) as process:
            assert "--resume" in process.stderr.read()
        assert process.returncode == 1
        assert len(mpesim.files("out")) == 1
        assert journalled(mpesim) > kept
        kept = journalled(mpesim)
    mpesim(*words, "--out=out", "--resume")
    assert mpesim.files("out") == mpesim.files("whole")


def test_a_finished_folder_is_not_run_again(mpesim, probe):
    whole = mpesim(*probe.run, "--out=out", "--resume").stdout
    before = mpesim.files("out")
    probe.forget()
    assert mpesim(*probe.run, "--out=out", "--resume").stdout == whole
    assert (probe.sizes(), mpesim.files("out")) == ([], before)


def test_resume_mends_a_finished_folder(mpesim, probe):
    mpesim(*probe.run, "--out=whole")
    with probe.fault("die7"):
        mpesim(*probe.run, "--out=out", "--jobs=1", status=3)
    mpesim.write("", "out/results.csv")
    probe.forget()
    mpesim(*probe.run, "--out=out", "--resume")
    assert (probe.sizes(), mpesim.files("out")) == ([7], mpesim.files("whole"))


def test_a_run_of_another_config_leaves_the_journal(mpesim, probe):
    with probe.fault("stall20"), mpesim.start(*probe.run, "--out=out", "--jobs=1") as process:
        mpesim.wait_for(lambda: journalled(mpesim) > 0)
        process.terminate()
    mpesim("run", "paper_orders", "--out=out", "--no-plots")
    probe.forget()
    mpesim(*probe.run, "--out=out", "--resume")
    assert 1 not in probe.sizes()


def test_resume_refuses_another_run(mpesim, probe):
    def assert_refusals():
        before = mpesim.files("out")
        for change in ("--set=nodes=5", "--shard=1/2"):
            assert "different config" in mpesim.refusal(*probe.run, "--out=out", "--resume", change)
        plugin = (mpesim.folder / "probe.py").read_text()
        mpesim.write(plugin + "# Changed\n", "probe.py")
        assert "input file" in mpesim.refusal(*probe.run, "--out=out", "--resume")
        mpesim.write(plugin, "probe.py")
        assert mpesim.files("out") == before

    with probe.fault("stall20"), mpesim.start(*probe.run, "--out=out") as process:
        mpesim.wait_for(lambda: journalled(mpesim) > 0)
        process.terminate()
    assert_refusals()
    mpesim(*probe.run, "--out=out", "--resume", "--set=plot.width=3")
    assert_refusals()
    assert "--out" in mpesim.refusal(*probe.run, "--resume")


def test_a_folder_in_use_is_refused(mpesim, probe):
    with probe.fault("stall20"):
        first = mpesim.start(*probe.run, "--out=out")
        mpesim.wait_for(probe.calls)
        for extra in ([], ["--resume"]):
            assert "in use" in mpesim.refusal(*probe.run, "--out=out", *extra)
    first.communicate()
    assert first.returncode == 0
    assert outcomes(mpesim.files("out")["results.csv"].decode()) == ["ok"] * 20


def test_a_worker_that_dies_costs_only_its_point(mpesim, probe):
    with probe.fault("die7"):
        done = mpesim(*probe.run, status=3)
    assert outcomes(done.stdout) == ["ok"] * 6 + ["crashed"] + ["ok"] * 13
    assert "signal 9" in done.stderr


def test_a_plugin_whose_worker_has_died_ends_quietly(probe):
    worker, plugin = socket.socketpair()
    worker.close()
    start = "from mpesim.helpers.launch import launch; launch('plugin_host')"
    with plugin:
        done = subprocess.run(
            [sys.executable, "-c", start, probe.folder / "probe.py"],
            stdin=plugin,
            stdout=plugin,
            stderr=subprocess.PIPE,
            check=False,
        )
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_crashed_point_is_tried_again_on_resume(mpesim, probe):
    words = (*probe.run, "--out=out", "--jobs=1")
    with probe.fault("die1"), probe.fault("stall20"), mpesim.start(*words) as process:
        assert "crashed" in process.stderr.readline()
        mpesim.wait_for(lambda: journalled(mpesim) > 0)
        process.terminate()
    assert outcomes(mpesim(*probe.run, "--out=out", "--resume").stdout) == ["ok"] * 20


@pytest.mark.heavy
def test_a_worker_that_runs_out_of_memory_costs_only_its_point(mpesim):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    sizes = "--sweep=broadcast.size=4,1 GiB,8"
    words = ["run", "--set=nodes=2", sizes, "--out=out", "--no-plots"]
    with mpesim.start(*words, preexec_fn=limit_memory) as process:
        assert "crashed" in process.stderr.read()
    assert outcomes(mpesim.files("out")["results.csv"].decode()) == ["ok", "crashed", "ok"]


@pytest.mark.parametrize("bound", ["--timeout=1", "--set=max_cycles=1000"])
def test_a_runaway_point_ends_as_limit(mpesim, bound):
    done = mpesim("run", mpesim.write(RUNAWAY), bound, "--format=csv", status=3)
    assert outcomes(done.stdout) == ["ok", "limit", "ok"]
    assert bound.removeprefix("--set=").split("=")[0] in done.stderr


def test_a_plugins_import_is_no_part_of_a_points_time(mpesim):
    plugin = "from time import sleep\nsleep(2)\ndef mine(n, *_): return sleep(2) or range(n)"
    words = ["--set=nodes=2", "--set=broadcast={algorithm: mine, size: 4}", "--timeout=3.5s"]
    assert mpesim.cycles(*words, "--plugin", mpesim.write(plugin, "mine.py")) == [9]


def test_a_long_schedule_counts_as_memory(mpesim, probe):
    loop = "repeat: {times: 50000, do: [ibcast: {size: 4}]}"
    program = f"[bcast: {{algorithm: probed, size: 4}}, {loop}, wait]"
    config = mpesim.write(f"nodes: 2\nprogram.per_node.rest: {program}\nsweep.seed: [1, 2]\n")
    mpesim("run", config, "--plugin=probe.py", "--jobs=2", "--memory=100M")
    assert len({worker for _, worker, _ in probe.calls()}) == 1


@pytest.mark.parametrize(("memory", "workers"), [("100 MiB", 1), ("1 GiB", 2)])
def test_large_points_share_the_memory(mpesim, probe, memory, workers):
    sizes = "--sweep=broadcast.size=" + ",".join(str(2**24 + more) for more in range(4))
    mpesim(*probe.run, sizes, "--set=baseline={}", "--jobs=2", "--memory", memory)
    assert len({worker for _, worker, _ in probe.calls()}) == workers
