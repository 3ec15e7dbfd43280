"""The figure of `mpesim synth`."""

import subprocess
import sys
from pathlib import Path

import pandas as pd

import mpesim

COLUMNS = ["nodes", "algorithm", "status_bits", "slots", "mpe_gates", "speedup"]
DESIGNS = pd.DataFrame(
    [
        (4, "ap", 0, 2, 2875, 1),
        (4, "apoc", 2, 2, 3828, 1.029),
        (16, "ap", 0, 2, 3898, 1),
        (16, "apoc", 2, 2, 7363, 1.095),
    ],
    columns=COLUMNS,
)


def test_a_file_that_cannot_be_written_is_told_in_one_line(tmp_path):
    DESIGNS.to_csv(tmp_path / "gates.csv", index=False)
    (tmp_path / "area.svg").mkdir()
    done = subprocess.run(
        [sys.executable, "-m", "mpesim.area", tmp_path],
        input="",
        cwd=Path(mpesim.__file__).parents[1],
        capture_output=True,
        text=True,
        check=False,
    )
    reason = f"[Errno 21] Is a directory: '{tmp_path}/area.svg'"
    assert (done.returncode, done.stdout) == (1, "area.png\n")
    assert done.stderr == f"mpesim: cannot draw the figures: {reason}\n"
