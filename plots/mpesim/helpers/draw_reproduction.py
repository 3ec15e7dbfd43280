"""Draws the folder of `mpesim reproduce`. Each config's `plot:` section comes on standard input."""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pandas as pd

from mpesim.figures.agreement import draw_agreement
from mpesim.figures.render import save_figure
from mpesim.figures.styles import styled
from mpesim.helpers.draw_results import draw_folder
from mpesim.helpers.publish import publish
from mpesim.helpers.reporting import exit_status_of
from mpesim.results.settings import Settings


def main(folder: Path, jobs: int) -> None:
    plots = {folder / name: Settings(**section) for name, section in json.load(sys.stdin).items()}
    with ProcessPoolExecutor(min(jobs, len(plots)), get_context("fork")) as pool:
        list(pool.map(draw_folder, plots, plots.values()))
    claims = pd.read_csv(folder / "reproduce.csv")
    with styled([]):
        files = save_figure(
            draw_agreement(claims[claims["tolerance"] > 0]), "agreement", Settings().format
        )
    for path in publish(folder, files):
        sys.stdout.buffer.write(bytes(path) + b"\n")


if __name__ == "__main__":
    sys.exit(exit_status_of(lambda: main(Path(sys.argv[1]), int(sys.argv[2]))))
