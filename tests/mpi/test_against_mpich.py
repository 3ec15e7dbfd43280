"""Each program must print under mpesim what it prints under MPICH, whatever the machine."""

import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
MPESIM = ROOT / "build/bin/mpesim"
PROGRAMS = {
    "tests/mpi/programs/point_to_point.c": [],
    "tests/mpi/programs/collectives.c": [],
    "tests/mpi/programs/datatypes.c": [],
    "tests/mpi/programs/communicators.c": [],
    "tests/mpi/programs/own_state.cpp": ["-ab", "word", "-bn", "3"],
    "docs/examples/mpi/stencil.c": ["6", "30"],
    "docs/examples/mpi/floyd.c": ["20"],
    "docs/examples/mpi/aes.c": ["3", "2"],
}

# With this, the standard streams are among their library's variables, and not the executable's.
OPTIONS = {"tests/mpi/programs/own_state.cpp": ["-fPIC"]}


def output_of(*words):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def machines():
    """Between them they have every topology and every algorithm, and eager limits from 0 up."""
    keys = json.loads(output_of(MPESIM, "schema"))["definitions"]

    def choices(key):
        return [name for it in keys[key].get("anyOf", [keys[key]]) for name in it.get("enum", [])]

    varied = {key: choices(key) for key in keys if key.startswith("mpi.") and choices(key)}
    del varied["mpi.segments"]
    varied["bus.topology"] = [name for name in choices("bus.topology") if name != "custom"]
    varied["engine.eager_bytes"] = [8192, 0, 40, 100000, 4]
    return [
        {"name": str(at)} | {key: values[at % len(values)] for key, values in varied.items()}
        for at in range(max(map(len, varied.values())))
    ]


@pytest.mark.parametrize("source", PROGRAMS, ids=lambda source: Path(source).stem)
def test_it_prints_what_it_prints_under_mpich(source, tmp_path):
    compiler = "mpicxx" if source.endswith(".cpp") else "mpicc"
    output_of(
        MPESIM, compiler, "-O2", *OPTIONS.get(source, []), ROOT / source, "-o", tmp_path / "ours"
    )
    output_of(f"{compiler}.mpich", "-O2", ROOT / source, "-o", tmp_path / "theirs")
    cases = machines()
    for ranks in (1, 2, 4, 7):
        expected = output_of("mpiexec.mpich", "-n", ranks, tmp_path / "theirs", *PROGRAMS[source])
        assert expected
        run = MPESIM, "mpirun", "-np", ranks
        assert output_of(*run, tmp_path / "ours", *PROGRAMS[source]) == expected
        if ranks < 4:
            continue
        (tmp_path / "cases.yaml").write_text(json.dumps({"cases": cases}))
        sweep = tmp_path / "cases.yaml", "--out", tmp_path / "out", "--no-plots"
        output_of(*run, *sweep, tmp_path / "ours", *PROGRAMS[source])
        _, *kept = (tmp_path / "out/output.txt").read_text().split("==> ")
        assert [it.partition(" <==\n")[2] for it in kept] == [expected + "\n"] * len(cases)
