"""Shards and Dask give the same bytes as a local run."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from pathlib import Path

import pytest
from distributed import Client, LocalCluster, Worker

SWEEPS = {
    "seeds": "nodes: 8\nbroadcast: {size: 4}\nrandom_busy: {count: 3}\n"
    "sweep: {seed: [1, 2, 3, 4, 5], broadcast.size: [4, 9]}\nbaseline: {broadcast.algorithm: ap}\n",
    "links": "nodes: 4\nbus: {topology: mesh}\ntraffic: {measure_cycles: 200}\n"
    "sweep: {traffic.rate: [0.1, 0.2, 0.3, 1]}\n",
    "goal": "program: {goal: work/ping_pong.goal}\nsweep: {bus.width: [1, 2, 4, 8]}\n",
    "cipher": "nodes: 3\ncipher: {algorithm: aes128}\nsweep: {cipher.input: [a.bin, work/b.bin]}\n",
    "words": "nodes: 4\nbroadcast: {algorithm: pipelined, size: 1 KiB}\n"
    "sweep: {broadcast.segments: [auto, 64, 128]}\n",
    "failures": "nodes: 4\nbroadcast: {size: 4}\nsweep: {max_cycles: [1000, 1, 1000, 2]}\n",
}


def local_run(mpesim, name):
    """The words of the run, its exit status and what it prints. Its folder is `whole`."""
    mpesim("init", "ping_pong", "--out=work")
    mpesim.write(bytes(range(256)), "a.bin")
    mpesim.write(bytes(1000), "work/b.bin")
    words = ("run", mpesim.write(SWEEPS[name]), "--no-plots", "--format=csv")
    status = 3 if name == "failures" else 0
    return words, status, mpesim(*words, "--out=whole", status=status).stdout


def run_shards(mpesim, words, count):
    for number in range(1, count + 1):
        with mpesim.start(*words, f"--shard={number}/{count}", f"--out=part{number}") as process:
            process.communicate()
    return [f"part{number}" for number in range(1, count + 1)]


@pytest.mark.parametrize("name", SWEEPS)
def test_merged_shards_are_a_local_run(mpesim, name):
    words, status, printed = local_run(mpesim, name)
    parts = run_shards(mpesim, words, 3)
    shutil.rmtree(mpesim.folder / "work")
    merged = mpesim("merge", *parts[::-1], "--out=out", *words[2:], status=status)
    assert merged.stdout == printed
    assert mpesim.files("out") == mpesim.files("whole")


def test_shards_print_their_own_rows(mpesim):
    rows = [
        row for number in (1, 2, 3) for row in mpesim.rows("ap_vs_apoc", f"--shard=0{number}/3")
    ]
    assert rows == mpesim.rows("ap_vs_apoc")
    mpesim("run", "ap_vs_apoc", "--shard=1/1000")


def test_shards_may_keep_their_input_in_different_places(mpesim):
    for number in (1, 2):
        mpesim.write(bytes(100), f"disk{number}/text")
        config = "cipher: {algorithm: des, input: text}\nsweep: {nodes: [2, 3]}\n"
        path = mpesim.write(config, f"disk{number}/it.yaml")
        mpesim("run", path, f"--shard={number}/2", f"--out=part{number}")
    merged = mpesim("merge", "part1", "part2", "--out=out", "--no-plots", "--format=csv")
    assert merged.stdout == mpesim("run", path, "--format=csv").stdout


def test_merge_runs_no_plugin(mpesim, probe):
    mpesim(*probe.run, "--out=whole")
    parts = run_shards(mpesim, probe.run, 2)
    probe.forget()
    mpesim("merge", *parts, "--out=out", "--no-plots")
    assert (probe.calls(), mpesim.files("out")) == ([], mpesim.files("whole"))


def test_merge_refuses_missing_and_mismatched_shards(mpesim):
    words, _, _ = local_run(mpesim, "seeds")
    run_shards(mpesim, words, 3)
    mpesim(*words, "--shard=3/3", "--set=nodes=9", "--out=other")
    mpesim(*words, "--shard=3/4", "--out=quarter")
    points = mpesim.files("part3")["points.jsonl"]
    for name, spoilt in {"cut": points[:-9], "edited": points.replace(b'"ok",', b'"ok",9')}.items():
        shutil.copytree(mpesim.folder / "part3", mpesim.folder / name)
        mpesim.write(spoilt, f"{name}/points.jsonl")
    for last, cause in {
        "part2": "both shard 2",
        "other": "different configs",
        "quarter": "different numbers",
        "whole": "not a shard",
        "absent": "no run.json",
        "cut": "damaged",
        "edited": "damaged",
    }.items():
        assert cause in mpesim.refusal("merge", "part1", "part2", last, "--out=out", "--no-plots")
    assert "1/3, 3/3" in mpesim.refusal("merge", "part2", "--out=out")
    assert mpesim.files("out") == {}
    assert "one of the shards" in mpesim.refusal("merge", "part1", "part2", "part3", "--out=part1")
    assert "--out" in mpesim.refusal("merge", "part1")
    assert "merge" in mpesim.refusal("plot", "part1")


@pytest.mark.parametrize("shard", ["0/3", "4/3", "1/0", "3", "a/b", "1/2/3", "-1/2"])
def test_a_bad_shard_is_refused(mpesim, shard):
    assert "--shard" in mpesim.refusal("run", "ap_vs_apoc", f"--shard={shard}")


def test_the_manuals_slurm_script_runs_as_a_job_array(mpesim):
    page = (mpesim.root / "docs/large_sweeps.md").read_text()
    (text,) = [it for it in re.findall(r"```bash\n(.*?)```", page, re.DOTALL) if "#SBATCH" in it]
    script = mpesim.folder / mpesim.write(text, "study.sbatch")
    script.chmod(0o700)
    mpesim.write(SWEEPS["seeds"], "study.yaml")
    first, last = map(int, re.search(r"^#SBATCH --array=(\d+)-(\d+)", text, re.MULTILINE).groups())
    path = f"{mpesim.program.parent}:{os.environ['PATH']}"
    for task in [*range(first, last + 1), last]:  # The last is requeued.
        # Like sbatch, this refuses a script without a #! line.
        variables = os.environ | {"PATH": path, "SLURM_ARRAY_TASK_ID": str(task)}
        subprocess.run([script], cwd=mpesim.folder, env=variables, check=True)
    merged = mpesim("merge", *mpesim.folder.glob("parts/*"), "--out=all", "--no-plots")
    assert merged.stdout == mpesim("run", "study.yaml").stdout


@contextmanager
def dask_without_mpesim(program, *words):
    """With -S, Python finds the installed packages, but not one that is installed as editable."""
    python = [sys.executable, "-S"]
    options = {"cwd": "/", "env": os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}}
    assert subprocess.run([*python, "-c", "import mpesim"], check=False, **options).returncode == 1
    here = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    command = [*python, "-m", f"distributed.cli.{program}", *here, *words]
    with subprocess.Popen(command, **options) as process:
        try:
            yield
        finally:
            process.kill()


@contextmanager
def worker_in_this_process(client):
    async def start():
        here = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        return await Worker(client.scheduler.address, nthreads=1, **here)

    worker = client.sync(start)
    try:
        yield
    finally:
        client.sync(worker.close)


@pytest.fixture(scope="module")
def client():
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as connected:
        yield connected


@pytest.mark.heavy
@pytest.mark.xdist_group("dask")
class TestDask:
    @pytest.mark.parametrize("name", ["links", "goal", "cipher", "words", "failures"])
    def test_gives_a_local_runs_bytes(self, mpesim, client, name):
        words, status, printed = local_run(mpesim, name)
        address = client.scheduler.address
        assert mpesim(*words, "--out=out", "--dask", address, status=status).stdout == printed
        assert mpesim.files("out") == mpesim.files("whole")

    def test_a_worker_is_killed_midway(self, mpesim, probe, client):
        mpesim(*probe.run, "--out=whole")
        probe.forget()
        words = (*probe.run, "--out=out", "--dask", client.scheduler.address)
        workers = client.run(os.getpid).values()
        with probe.fault("stall10"):
            process = mpesim.start(*words)
            mpesim.wait_for(lambda: 10 in probe.sizes())
            ancestor = next(call[1] for call in probe.calls() if call[0] == 10)
            while ancestor not in workers:
                ancestor = int(Path(f"/proc/{ancestor}/stat").read_text().split()[3])
            os.kill(ancestor, signal.SIGKILL)
            mpesim.wait_for(lambda: probe.sizes().count(10) == 2)
        process.communicate()
        assert process.returncode == 0
        assert mpesim.files("out") == mpesim.files("whole")
        mpesim.wait_for(probe.all_have_ended)

    def test_the_workers_need_mpesim_and_the_scheduler_does_not(self, mpesim):
        words, _, printed = local_run(mpesim, "goal")
        file = mpesim.folder / "scheduler.json"
        with dask_without_mpesim("dask_scheduler", "--port=0", f"--scheduler-file={file}"):
            mpesim.wait_for(lambda: file.exists() and file.read_text().endswith("}"))
            address = json.loads(file.read_text())["address"]
            with Client(address) as client, worker_in_this_process(client):
                assert mpesim(*words, "--dask", address).stdout == printed
            with dask_without_mpesim("dask_worker", address, "--no-nanny"):
                failed = mpesim(*words, "--dask", address, status=1)
        assert "a worker's Python lacks mpesim" in failed.stderr

    def test_refuses_the_users_own_verilog(self, mpesim, client, monkeypatch):
        mpesim.write("// Mine\n", "new/mpe.sv")
        monkeypatch.setenv("MPESIM_RTL", "new")
        words = ("run", "gates", "--model=rtl", "--dask", client.scheduler.address)
        assert "MPESIM_RTL" in mpesim.refusal(*words)

    def test_refusals(self, mpesim, client):
        keyed = "--set=cipher={algorithm: des, size: 8, key: '0123456789abcdef'}"
        address = client.scheduler.address
        assert "key" in mpesim.refusal("run", "--set=nodes=2", keyed, "--dask", address)
        assert "address" in mpesim.refusal("run", "ap_vs_apoc", "--dask=fd://1")
        with socket.socket() as silent:
            silent.bind(("127.0.0.1", 0))
            address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
            assert address in mpesim("run", "ap_vs_apoc", "--dask", address, status=1).stderr
