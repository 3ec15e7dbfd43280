"""The figure of `mpesim synth`."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import mpesim
from mpesim.figures.area import draw_area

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


def test_a_name_that_is_taken_is_told_in_one_line(tmp_path):
    DESIGNS.to_csv(tmp_path / "gates.csv", index=False)
    (tmp_path / "area.svg").mkdir()
    done = subprocess.run(
        [sys.executable, "-m", "mpesim.helpers.draw_area", tmp_path],
        input="",
        cwd=Path(mpesim.__file__).parents[1],
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stdout) == (0, f"{tmp_path}/area.png\n")
    [line] = done.stderr.splitlines()
    assert line.startswith(f"mpesim: warning: {tmp_path}/area.svg is not as mpesim drew it")


def test_the_panels_have_one_scale_of_speed_up():
    few, many = draw_area(DESIGNS).axes
    assert (few.get_title(), many.get_title()) == ("4 nodes", "16 nodes")
    assert few.get_ylim() == many.get_ylim() == pytest.approx((0.9848, 1.1102))


def test_each_number_of_slots_has_a_panel():
    figure = draw_area(DESIGNS.assign(nodes=4, slots=[2, 2, 8, 8]))
    assert [axes.get_title() for axes in figure.axes] == ["4 nodes, 2 slots", "4 nodes, 8 slots"]
    assert [list(line.get_xdata()) for line in figure.axes[1].lines] == [[3898], [7363]]
