"""`mpesim.plot`."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from mpesim.api.calling import AnyPath, Request, call
from mpesim.api.frames import read_frame, write_folder
from mpesim.api.notebook import image_tag, make_showable
from mpesim.figures.render import lay_out
from mpesim.figures.styles import load_styles, styled
from mpesim.figures.sweep import drawings
from mpesim.results.folder import read_results
from mpesim.results.settings import Settings, parse_settings

ENDING = re.compile(r"(-\d+|_mean|_low|_high)$")


class Figures(dict[str, Figure]):
    """Figures by name, such as "speedup". `data` has the rows that each one shows."""

    def __init__(self) -> None:
        super().__init__()
        self.data: dict[str, pd.DataFrame] = {}

    def _repr_html_(self) -> str:
        return "\n".join(f"<p>{image_tag(figure)}</p>" for figure in self.values())


def plot(results: pd.DataFrame | AnyPath, **settings: Any) -> Figures:  # noqa: ANN401
    """Draws the figures that the command would, and writes no file.

    Args:
        results: A results folder, or a frame: the rows from `mpesim.run`, or any that are
            derived from them, joined or read back.
        **settings: Keys of the config's `plot` section, such as `x`, `y`, `series`, `panels`,
            `where`, `labels`, `width`, `height`, `yscale` and `style`.

    Raises:
        BadInputError: The results or the settings were refused.

    """
    if not isinstance(results, pd.DataFrame):
        return _draw(Path(results), settings, {})
    with TemporaryDirectory(prefix="mpesim-") as folder:
        names = write_folder(results, Path(folder), settings)
        return _draw(Path(folder), settings, names)


def _draw(folder: Path, changes: Mapping[str, object], names: Mapping[str, str]) -> Figures:
    """`names` has the caller's own spelling of the folder's columns."""
    settings = _resolve(folder, changes)
    styles = load_styles(settings.style)
    figures = Figures()
    with styled(styles):
        for drawing in drawings(folder, read_results(folder, settings), settings):
            lay_out(drawing.figure)
            stem = _respelt(drawing.stem, names)
            figures[stem] = make_showable(drawing.figure, styles)
            if drawing.csv is not None:
                data = read_frame(drawing.csv.encode())
                figures.data[stem] = data.rename(columns=lambda it: _respelt(it, names))
    return figures


def _respelt(name: str, names: Mapping[str, str]) -> str:
    """A column's name may have an ending, as in `cycles-2` and `cycles_mean`."""
    column = name if name in names else ENDING.sub("", name)
    return names.get(column, column) + name[len(column) :]


def _resolve(folder: Path, changes: Mapping[str, object]) -> Settings:
    """The command checks the settings, and joins them to the folder's own."""
    request = Request.of(folder, {f"plot.{key}": value for key, value in changes.items()})
    settings = parse_settings(call("plot", request, no_plots=True))
    copies = json.loads((folder / "run.json").read_bytes()).get("files", {})

    def locate(style: str) -> str:
        path = Path(style) if "style" in changes else folder / copies.get(style, style)
        return str(path.absolute()) if path.suffix == ".mplstyle" else style

    return replace(settings, style=[locate(style) for style in settings.style])
