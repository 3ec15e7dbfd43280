"""Measures whole processes, and sets the figures beside their targets."""

import statistics
import subprocess
import tempfile
from dataclasses import astuple, dataclass
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

ROOT = Path(__file__).resolve().parents[2]
MPESIM = ROOT / "build/bin/mpesim"


@dataclass(frozen=True)
class Cost:
    seconds: float
    """User and system time, of the process and all of its children."""
    mib: float
    """The peak resident memory of the largest of them."""


@dataclass(frozen=True)
class Finding:
    what: str
    measured: str
    target: str
    met: bool


def median_of(costs):
    return Cost(*map(statistics.median, zip(*map(astuple, costs), strict=True)))


def seconds_of(command, folder=None):
    before = getrusage(RUSAGE_CHILDREN)
    words = list(map(str, command))
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    after = getrusage(RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cost_of(command, runs=1, folder=None):
    """The median of `runs` runs."""
    costs = []
    with tempfile.NamedTemporaryFile() as peak:
        for _ in range(runs):
            # A process that Python forks would start out with Python's own peak.
            seconds = seconds_of(["/usr/bin/time", "-f", "%M", "-o", peak.name, *command], folder)
            costs.append(Cost(seconds, int(Path(peak.name).read_text()) / 1024))
    return median_of(costs)


def sets(**keys):
    return [f"--set={key}={value}" for key, value in keys.items()]


def mpesim_cost(*words, runs=1, folder=None, **keys):
    """Of `mpesim run`. Each keyword is a --set."""
    return cost_of([MPESIM, "run", *words, *sets(**keys), "--format", "csv"], runs, folder)
