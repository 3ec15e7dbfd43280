"""Adds the timeline to a folder. What it shows comes on standard input."""

# The heavy imports wait until an interrupt can be caught.
# ruff: noqa: PLC0415

import gc
import json
import sys
from pathlib import Path

from mpesim.helpers.reporting import complaining_once, exit_status_of


def main(folder: Path) -> None:
    gc.disable()  # It would look through matplotlib's objects again and again, for one figure.
    timeline = json.loads(sys.stdin.buffer.read())

    from mpesim.figures.render import save_figure
    from mpesim.figures.styles import styled
    from mpesim.figures.timeline import draw_timeline
    from mpesim.results.timeline import read_timeline

    with complaining_once(), styled([]):
        figure = draw_timeline(read_timeline(timeline))
        for name, content in save_figure(figure, "timeline", ("png", "svg")).items():
            (folder / name).write_bytes(content)
    gc.freeze()  # Or it would do so on the way out.


if __name__ == "__main__":
    sys.exit(exit_status_of(lambda: main(Path(sys.argv[1]))))
