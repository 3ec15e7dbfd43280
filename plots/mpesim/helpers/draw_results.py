"""Draws a results folder. The `plot:` section comes as a JSON object on standard input."""

# The heavy imports wait until they are needed, and until an interrupt can be caught.
# ruff: noqa: PLC0415

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from mpesim.helpers.reporting import complaining_once, exit_status_of
from mpesim.results.settings import Settings, parse_settings


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="the results folder")
    job.add_argument("--check", action="store_true", help="check the style and draw nothing")
    options = parser.parse_args(arguments)

    def work() -> None:
        settings = parse_settings(sys.stdin.buffer.read())
        if options.check:
            _check(settings)
        else:
            draw_folder(options.folder, settings)

    return exit_status_of(work)


def _check(settings: Settings) -> None:
    from mpesim.figures.styles import load_styles

    load_styles(settings.style)


def draw_folder(folder: Path, settings: Settings) -> None:
    from mpesim.figures.styles import load_styles, styled
    from mpesim.figures.sweep import drawings
    from mpesim.helpers.publish import publish
    from mpesim.pages.report import figure_entry, report_page
    from mpesim.results.folder import read_results

    styles = load_styles(settings.style)
    results = read_results(folder, settings)
    files: dict[str, bytes] = {}
    figures = []
    with complaining_once(), styled(styles):
        for drawing in drawings(folder, results, settings):
            files |= drawing.files(settings.format)
            figures.append(figure_entry(drawing, files.get(f"{drawing.stem}.svg")))
            # A figure is full of cycles, and would otherwise outlive the next few.
            del drawing
            gc.collect()
    files["report.html"] = report_page(folder, results, settings, figures)

    for path in publish(folder, files):
        sys.stdout.buffer.write(os.fsencode(path) + b"\n")


if __name__ == "__main__":
    sys.exit(main())
