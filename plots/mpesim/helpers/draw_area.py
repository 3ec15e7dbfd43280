"""Draws the gates.csv that `mpesim synth` has written in a folder."""

import sys
from pathlib import Path

import pandas as pd

from mpesim.errors import say
from mpesim.figures.area import draw_area
from mpesim.figures.render import save_figure
from mpesim.figures.styles import styled
from mpesim.helpers.publish import publish
from mpesim.helpers.reporting import exit_status_of


def main(folder: Path) -> None:
    designs = pd.read_csv(folder / "gates.csv").dropna(subset="speedup")
    if designs.empty:
        say("no figure, as there is no speed-up; add a `baseline`")
        return
    with styled([]):
        files = save_figure(draw_area(designs), "area", ("png", "svg"))
    for path in publish(folder, files, ".area-figures"):
        sys.stdout.buffer.write(bytes(path) + b"\n")


if __name__ == "__main__":
    sys.stdin.read()  # The settings are empty, but closing a socket unread resets it.
    sys.exit(exit_status_of(lambda: main(Path(sys.argv[1]))))
