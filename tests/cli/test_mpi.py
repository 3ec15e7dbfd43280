"""Real MPI programs: how they are run, what they take, and what a mistake in one is told as."""

import csv
import json
import re
import shutil
import subprocess

import pytest

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("mpi")]

FREE = "--set=mpi.block_cycles=0"


@pytest.fixture(scope="module")
def built(shared_mpesim):
    """Gives the path of a program's executable."""
    root = shared_mpesim.root

    def build(name):
        if not (target := shared_mpesim.folder / name).exists():
            (source,) = root.glob(f"*/*/*/{name}.c")
            shared_mpesim("mpicc", "-O2", "-g", "-Wall", "-Wextra", "-Werror", source, "-o", target)
        return target

    return build


def rows(mpesim, *words, status=0):
    return json.loads(mpesim("mpirun", "--format=json", *words, status=status).stdout)


def table(mpesim, name):
    return list(csv.DictReader((mpesim.folder / name).read_text().splitlines()))


@pytest.mark.parametrize("topology", ["crossbar", "shared", "mesh"])
def test_a_broadcast_takes_the_cycles_of_the_same_one_in_a_config(mpesim, built, topology):
    for size, busy in ((4, 32), (333, 0), (333, 600), (10001, 0)):
        machine = ["--set=nodes=9", f"--set=busy.1={busy}", f"--set=bus.topology={topology}"]
        # A lone broadcast chooses its segments knowing who is busy, and a program cannot.
        names = "ap,apoc,apoc_eager,binomial,mst,multicast" + ",pipelined,two_tree" * (busy == 0)
        same = ["--set=broadcast.barrier=false", "--set=engine.eager_bytes=8 KiB"]
        sweep = f"--set=broadcast.size={size}", f"--sweep=broadcast.algorithm={names}"
        ran = rows(
            mpesim, *machine, FREE, f"--sweep=mpi.bcast={names}", built("timed"), "bcast", size
        )
        assert [row["cycles"] for row in ran] == mpesim.cycles(*machine, *same, *sweep)


def test_a_broadcast_takes_the_energy_of_the_same_one_in_a_config(mpesim, built):
    machine = "--set=nodes=9", "--set=bus.topology=mesh", "--set=energy={link_pj: 2, engine_pj: 3}"
    ran = rows(mpesim, *machine, "--sweep=mpi.bcast=apoc,multicast", built("timed"), "bcast", 333)
    sweep = "--set=broadcast.size=333", "--sweep=broadcast.algorithm=apoc,multicast"
    for mine, alone in zip(ran, mpesim.rows(*machine, *sweep), strict=True):
        assert mine["dynamic_energy_pj"] == alone["dynamic_energy_pj"] > 0


def test_a_plugin_is_a_broadcast_too(mpesim, built):
    mpesim.write("def backwards(nodes, root, size, remaining):\n    return [0, 2, 1]\n", "own.py")
    words = "-np", 3, "--plugin=own.py", "--set=mpi.bcast=backwards", "--out=out", "--no-plots"
    mpesim("mpirun", *words, built("timed"), "bcast", 8)
    sent = [(row["from"], row["to"], row["bytes"]) for row in table(mpesim, "out/messages.csv")]
    assert sent == [("0", "2", "8"), ("2", "1", "8")]


def test_computation_is_counted_in_basic_blocks(mpesim, built):
    def cycles(steps):
        sweep = "-np", 1, "--sweep=mpi.block_cycles=0,1,2.5"
        return [row["cycles"] for row in rows(mpesim, *sweep, built("timed"), "loop", steps)]

    added = [more - fewer for more, fewer in zip(cycles(3000), cycles(1000), strict=True)]
    assert added[0] == 0
    assert added[1] in {2000, 4000}  # A compiler makes the loop of one block or of two.
    assert added[2] == 2.5 * added[1]


def test_a_program_without_the_hook_is_warned_of(mpesim):
    source = mpesim.root / "tests/mpi/programs/timed.c"
    mpesim("mpicc", "-fno-sanitize-coverage=trace-pc", source, "-o", "bare")
    assert "counts no basic blocks" in mpesim("mpirun", "-n", 1, "bare", "loop", 9).stderr
    assert "warning" not in mpesim("mpirun", "-n", 1, FREE, "bare", "loop", 9).stderr


def test_polling_and_sleeping_advance_the_clock(mpesim, built):
    # Rank 0 sleeps for 1,000 cycles, and its send then takes 7 + 100.
    def seen(poll):
        words = "-np", 2, FREE, f"--set=mpi.poll_cycles={poll}", built("timed"), "poll", 400
        return mpesim("mpirun", *words).stdout

    assert [seen(1), seen(25)] == ["11070 ns\n", "11250 ns\n"]


def test_two_runs_are_alike_even_if_seeded_by_the_date(mpesim, built):
    first, second = (mpesim("mpirun", "-np", 2, FREE, built("timed"), "clock", 3) for _ in "12")
    assert (first.stdout, first.stderr) == (second.stdout, second.stderr)
    assert 3000 <= int(re.search(r"(\d+) ns", first.stdout)[1]) < 3500


def test_an_allocator_may_read_the_clock(mpesim, built):
    done = mpesim("mpirun", "-np", 6, "--format=csv", built("own_allocator"))
    assert done.stdout.splitlines()[-1].startswith("ok,")


def test_only_rank_0_reads_standard_input(mpesim, built):
    words = [mpesim.program, "mpirun", "-np", "2", FREE, built("timed"), "read", "1"]
    done = subprocess.run(words, input="AB", capture_output=True, text=True, check=True)
    assert done.stdout == "0 read 65\n0 ns\n1 read -1\n"


def test_a_program_on_its_own_is_one_rank(built):
    done = subprocess.run([built("aes"), "1", "1"], capture_output=True, text=True, check=True)
    # AES-128 of a block of zeros with a key of zeros.
    assert done.stdout == "the last block is 66e94bd4ef8a2c3b884cfa59ca342b2e\n"


def test_another_launcher_is_refused(built):
    words = ["mpiexec.mpich", "-n", "2", built("aes")]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert "start it with `mpesim mpirun`" in done.stderr
    assert "last block" not in done.stdout


def test_ranks_may_take_turns_within_openmp_regions(mpesim):
    source = """
#include <mpi.h>
#include <omp.h>
#include <stdio.h>
int main(void) {
  int rank, total = 0;
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#pragma omp parallel for schedule(dynamic) num_threads(4)
  for (int step = 10 * rank; step < 10 * rank + 5; ++step) {
    int sum = 0;
    MPI_Allreduce(&step, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    total += sum * omp_get_num_threads();
  }
  printf("%d ", total);
  return MPI_Finalize();
}"""
    mpesim("mpicc", "-fopenmp", mpesim.write(source, "threads.c"))
    assert mpesim("mpirun", "-np", 3, "a.out").stdout == "180 " * 3


def test_a_sweep_keeps_each_points_output_times_and_messages(mpesim, built):
    config = mpesim.write("bus: {topology: mesh}\nbaseline: {mpi.bcast: ap}\n")
    words = "-np", "2,4", config, "--sweep=mpi.bcast=ap,mst", built("floyd"), 8
    done = mpesim("mpirun", "--out=out", "--jobs=2", *words)
    assert "shortest" not in done.stdout + done.stderr
    files = mpesim.files("out")
    assert {"rank_times.png", "message_map.png", "report.html"} <= set(files)
    assert re.findall(r"==> point (\d).*\n(.*)\n", files["output.txt"].decode()) == [
        (point, "the shortest paths add up to 1609") for point in "1234"
    ]

    for number, row in enumerate(table(mpesim, "out/results.csv"), 1):
        times = [it for it in table(mpesim, "out/ranks.csv") if it["point"] == str(number)]
        sent = [it for it in table(mpesim, "out/messages.csv") if it["point"] == str(number)]
        ends = [sum(int(it["cycles"]) for it in times if it["rank"] == rank) for rank in "0123"]
        assert max(ends) == int(row["cycles"])
        kinds = ("computation", "point_to_point", "bcast", "collective")
        assert sum(float(row[f"{it}_cycles"]) for it in kinds) * int(row["nodes"]) == sum(ends)
        assert sum(int(it["bytes"]) for it in sent) == int(row["moved_bytes"])
        assert sum(int(it["messages"]) for it in sent) == int(row["transfers"])

    again = mpesim("mpirun", "--config=out", "--format=csv", "--jobs=1", built("floyd"))
    assert again.stdout == files["results.csv"].decode()


def test_a_config_or_a_folder_alone_runs_no_code(mpesim, built):
    mpesim("mpirun", "-np", 2, "--out=out", "--no-plots", built("timed"), "loop", 1)
    config = mpesim.write(f"{{nodes: 2, mpi: {{program: {built('timed')}}}}}")
    for words in (["run", "out"], ["explain", config], ["run", config], ["batch", "out"]):
        assert "never runs code" in mpesim.refusal(*words)


def test_resuming_notices_another_executable(mpesim, built):
    words = "mpirun", "-np", 2, "--out=out", "--no-plots", "--resume", "./job", "loop", 1
    shutil.copy(built("timed"), mpesim.folder / "job")
    assert "ns" in mpesim(*words).stdout
    assert mpesim(*words).stdout == ""
    shutil.copy(built("floyd"), mpesim.folder / "job")
    assert "is from a different" in mpesim.refusal(*words)


def test_arguments_stay_as_they_are(mpesim):
    source = mpesim.write(
        '#include <stdio.h>\nint main(int n, char** all) { while (*++all) printf("<%s>", *all); }',
        "echo.c",
    )
    mpesim("mpicc", source, "-o", "echo it")
    words = ["--out", "", "a.yaml", "010", "null", 'é "x": $y\n', "-np", "--"]
    done = mpesim("mpirun", "-np", 1, "./echo it", *words)
    assert done.stdout == "".join(f"<{word}>" for word in words)


def test_a_point_is_explained_and_traced(mpesim, built):
    words = "-np", 4, "--explain", "--format=json", "--out=out", built("stencil"), 2, 8
    explanation = json.loads(mpesim("mpirun", *words).stdout)
    calls = {row["call"]: row["calls"] for row in explanation["calls"]}
    assert calls == {"computation": None, "MPI_Bcast": 4, "MPI_Waitall": 8, "MPI_Allreduce": 8}
    assert sum(explanation["critical_path"].values()) == explanation["cycles"]
    assert {"events.csv", "timeline.png"} <= set(mpesim.files("out"))


def test_a_key_that_no_call_uses_is_warned_of(mpesim, built):
    words = "--set=mpi.reduce=binomial", "--set=mpi.scan=pipelined", built("floyd"), 4
    warned = mpesim("mpirun", "-np", 2, *words).stderr
    assert "mpi.scan has no effect" in warned
    assert "mpi.reduce" not in warned


@pytest.mark.parametrize(
    ("key", "values", "program"),
    [
        ("allreduce", "ring,recursive_doubling", ["stencil", 2, 8]),
        ("gather", "binomial,linear", ["aes", 1, 1]),
        ("scatter", "binomial,linear", ["aes", 1, 1]),
        ("segments", "1,2", ["timed", "bcast", 64]),
    ],
)
def test_a_key_changes_the_time(mpesim, built, key, values, program):
    words = "-np", 8, "--set=mpi.bcast=pipelined", f"--sweep=mpi.{key}={values}"
    first, second = rows(mpesim, *words, built(program[0]), *program[1:])
    assert first["cycles"] != second["cycles"]


def test_4096_ranks_run(mpesim, built):
    many = mpesim("mpirun", "-np", 4096, built("aes"), 1, 1).stdout
    assert many == mpesim("mpirun", "-np", 2, built("aes"), 1, 2048).stdout


MISTAKES = {
    "early": (3, "rank 0 made a mistake in MPI_Barrier {early}: it comes before MPI_Init"),
    "receives": (3, "rank 1, in MPI_Recv {receives}, waits for a message from rank 0 with tag 3"),
    "sends": (3, "cycle of waits: 0 -> 1 -> 0\n  a send of more than `engine.eager_bytes`, 8192"),
    "waits": (3, "with tag 0 (its MPI_Irecv {posts}); rank 0 has ended"),
    "alone": (3, "rank 1, in MPI_Barrier {alone}, waits for rank 0 to call it too"),
    "truncates": (3, "in MPI_Recv {truncates}: rank 0 sent 12 bytes with tag 0, but its buffer"),
    "roots": (3, "MPI_Bcast {roots} with root 1"),
    "sizes": (3, "MPI_Bcast {sizes} with 8 bytes"),
    "calls": (3, "MPI_Barrier {calls}"),
    "rank": (3, "rank 1 made a mistake in MPI_Send {rank}: its destination is rank 2"),
    "pointer": (139, "rank 1 crashed (Segmentation fault) in MPI_Send {pointer}"),
    "uncommitted": (3, "MPI_Send {uncommitted}: its datatype has not been committed"),
    "window": (3, "rank 1 calls MPI_Win_create {window}, which mpesim does not implement"),
    "crash": (139, "rank 1 crashed (Segmentation fault) {crash}, after MPI_Barrier"),
    "asserts": (134, "rank 1 crashed (Aborted) {asserts}"),
    "recurses": (139, "its stack is full, so raise mpi.stack"),
    "aborts": (42, "rank 1 calls MPI_Abort {aborts} with the code 42"),
    "unfinished": (3, "rank 1 ended with status 0 without calling MPI_Finalize"),
    "unreceived": (0, "warning: the point: no rank received 1 message"),
    "skips": (3, "rank 1 called MPI_Reduce {skips}, but rank 0 ended without calling it"),
    "types": (3, "MPI_Allreduce {types} on MPI_FLOAT"),
    "counts": (3, "rank 0 and another disagree in MPI_Gatherv {counts}"),
    "errx": (9, "rank 1 ended with status 9 without calling MPI_Finalize"),
    "leaves": (5, "rank 1 ended with status 5"),
    "status": (7, "rank 1 ended with status 7"),
    "spins": (3, "rank 1 was still computing {spins}, after MPI_Barrier"),
    "polls": (3, "rank 1 was calling MPI_Iprobe"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_names_its_rank_call_and_line(mpesim, built, name):
    source = (mpesim.root / "tests/mpi/programs/mistakes.c").read_text().splitlines()
    lines = {line.split("// ")[-1]: f"at mistakes.c:{at}" for at, line in enumerate(source, 1)}
    status, message = MISTAKES[name]
    limit = ["--timeout=1"] * (name in {"spins", "polls"})
    done = mpesim("mpirun", "-np", 2, *limit, built("mistakes"), name, status=status)
    assert message.format_map(lines) in done.stderr
    assert done.stdout.count("began") == (0 if name == "early" else 2)


def test_a_failed_point_costs_no_other(mpesim, built):
    sweep = "--sweep=mpi.arguments=crash,none,receives,aborts,polls", "--set=max_cycles=9999"
    ran = rows(mpesim, "-np", 2, *sweep, built("mistakes"), status=139)
    assert [row["outcome"] for row in ran] == ["crashed", "ok", "deadlock", "crashed", "limit"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "add -np N"),
        (["-np", 20000], "at most 16,384 ranks"),
        (["-np", 2, "--set=data=false"], "needs the bytes"),
        (["-np", 2, "--set=mpi.bcast=apok"], "apoc"),
        (["-np", 2, "--set=broadcast.size=4"], "one workload"),
        (["-np", 2, "--set=model=rtl"], "model"),
        (["-np", 2, "--point=2"], "goes with --explain"),
    ],
)
def test_bad_settings_are_refused(mpesim, built, words, message):
    assert message in mpesim.refusal("mpirun", *words, built("timed"))


def test_only_a_program_that_was_linked_for_it_is_run(mpesim):
    assert "no program" in mpesim.refusal("mpirun", "-np", 2, "./absent")
    for program in ("true", mpesim.program, mpesim.write("#!/bin/sh\n", "script")):
        assert "build it with `mpesim mpicc`" in mpesim.refusal("mpirun", "-np", 2, program)


def test_make_builds_with_the_wrapper_in_two_steps(mpesim):
    shutil.copy(mpesim.root / "docs/examples/mpi/floyd.c", mpesim.folder)
    words = ["make", f"CC={mpesim.program}-mpicc", "CFLAGS=-O2 -Werror", "floyd.o", "floyd"]
    assert subprocess.run(words, cwd=mpesim.folder, capture_output=True, check=True).stderr == b""
    assert mpesim("mpirun", "-np", 3, "floyd", 8).stdout == "the shortest paths add up to 1609\n"


def test_the_header_is_plain_c_and_every_call_links(mpesim):
    include = mpesim.root / "sim/mpi/include"
    text = "".join(path.read_text() for path in include.glob("mpi_*supported.def"))
    names = re.findall(r"^MPESIM_MPI\(\w+, (\w+)", text, re.MULTILINE)
    assert len(names) > 370
    listed = ",\n".join(f"(Any)MPI_{name}, (Any)PMPI_{name}" for name in names)
    source = f"#include <mpi.h>\ntypedef void (*Any)(void);\nAny all[] = {{{listed}}};\n"
    mpesim.write(source + "int main(void) { return 0; }\n", "all.c")
    mpesim("mpicc", "-std=c89", "-Wall", "-Wextra", "-Werror", "all.c")


def test_what_a_broadcast_does_to_a_whole_program(mpesim, built, doc_table):
    if subprocess.check_output(["cc", "-dumpversion"], text=True).strip() != "12":
        pytest.skip("another compiler makes other basic blocks")
    trees = "binomial,mst,distance_mst,binary,two_tree,round_optimal,van_de_geijn"
    for program, topology, *cells in doc_table[1:]:
        name, *arguments = program.strip("`").split()
        sweep = f"--set=bus.topology={topology}", f"--sweep=mpi.bcast=ap,apoc,{trees}"
        ap, apoc, *others = rows(mpesim, "-np", 16, *sweep, built(name), *arguments)
        words = "-np", 16, sweep[0], "--explain", "--format=json", built(name), *arguments
        latches = json.loads(mpesim("mpirun", *words).stdout)["broadcasts"]
        assert {code for it in latches for code in it["status_register"].split()} == {"00"}
        best = min(others, key=lambda row: row["cycles"])
        assert cells == [
            f"{ap['cycles']:,}",
            f"{apoc['cycles']:,}",
            f"{best['cycles']:,}, `{best['mpi.bcast']}`",
            f"{ap['bcast_cycles'] / ap['cycles']:.0%}",
        ]
