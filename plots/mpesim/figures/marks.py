"""Draws the lines or bars of one panel."""

from collections.abc import Mapping, Sequence

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.container import BarContainer
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.typing import RGBAColorType

from mpesim.figures.chart_plan import Chart
from mpesim.figures.looks import Look
from mpesim.results.cells import numbers
from mpesim.results.selection import Group, groups
from mpesim.text import tick

MAX_MARKERS = 16
GROUP_WIDTH = 0.8
REFERENCE_WIDTH = 0.7


def draw_lines(axes: Axes, chart: Chart, rows: pd.DataFrame, looks: Mapping[Group, Look]) -> None:
    fields = chart.fields
    if chart.layout.along:
        rows = rows.sort_values(chart.layout.along, key=numbers, kind="stable")
    for cells, line in groups(rows, chart.layout.series).items():
        look = looks[cells]
        x, y = numbers(line[fields.x]), numbers(line[fields.y])
        axes.plot(x, y, color=look.colour, markevery=_marked(y), **look.line)
        _cross_saturated(axes, chart, line, x)
        if fields.interval:
            low, high = (numbers(line[name]) for name in fields.interval)
            axes.fill_between(x, low, high, color=look.colour, alpha=0.15, linewidth=0)
            if len(line) <= MAX_MARKERS:
                axes.vlines(x, low, high, color=look.colour, linewidth=REFERENCE_WIDTH)
    if fields.bound:
        bounds = numbers(rows[fields.bound]).groupby(numbers(rows[fields.x])).min()
        x, y = bounds.index.to_series(), bounds
        axes.plot(x, y, "-", color=_ink(0.6), linewidth=REFERENCE_WIDTH, marker="", zorder=1.9)


def draw_bars(
    axes: Axes,
    chart: Chart,
    rows: pd.DataFrame,
    looks: Mapping[Group, Look],
    categories: Sequence[str],
) -> None:
    fields = chart.fields
    width = GROUP_WIDTH / len(looks)
    places = {cell: place for place, cell in enumerate(categories)}
    centres = rows[fields.x].map(places) if fields.x else pd.Series(0, index=rows.index)
    for cells, bars in groups(rows, chart.layout.series).items():
        x = centres[bars.index] + width * (list(looks).index(cells) + 0.5) - GROUP_WIDTH / 2
        look = looks[cells]
        axes.bar(
            x,
            numbers(bars[fields.y]),
            width,
            facecolor=_tint(look),
            edgecolor=_ink(1),
            hatch=look.hatch,
            linewidth=0.5,
        )
        _cross_saturated(axes, chart, bars, x)
        if fields.interval:
            low, high = (numbers(bars[name]) for name in fields.interval)
            axes.errorbar(x, low, [low * 0, high - low], fmt="none", color=_ink(1), capsize=2)
    if fields.bound:
        reach = (1 + GROUP_WIDTH) / 4
        bounds = numbers(rows[fields.bound]).groupby(centres).min().dropna()
        x = bounds.index.to_series()
        axes.hlines(bounds, x - reach, x + reach, color=_ink(1), linewidth=REFERENCE_WIDTH)


def write_heights(axes: Axes) -> None:
    axes.margins(y=0.1)
    for bars in axes.containers:
        if isinstance(bars, BarContainer):
            axes.bar_label(bars, fmt=lambda y: tick(round(y, 3), ""), padding=2, fontsize="small")


def draw_parity(axes: Axes) -> None:
    """The line on which a point is exactly as quick as its baseline."""
    axes.axhline(1, color=_ink(0.6), linewidth=REFERENCE_WIDTH, zorder=1.9)


def series_key(look: Look, *, bars: bool) -> Artist:
    if bars:
        return Patch(facecolor=_tint(look), edgecolor=_ink(1), hatch=look.hatch, linewidth=0.5)
    return Line2D([], [], color=look.colour, **look.line)


def bound_key(*, bars: bool) -> Artist:
    return Line2D([], [], color=_ink(1 if bars else 0.6), linewidth=REFERENCE_WIDTH)


def _cross_saturated(axes: Axes, chart: Chart, rows: pd.DataFrame, x: "pd.Series[float]") -> None:
    if column := chart.fields.saturated:
        hit = rows[column] == "true"
        y = numbers(rows[chart.fields.y])
        axes.scatter(x[hit], y[hit], s=45, marker="x", color=_ink(0.7), linewidths=0.6, zorder=3)


def _marked(y: "pd.Series[float]") -> list[bool]:
    """A few points of a dense line, and every point that has no line to show it."""
    stride = -(-len(y) // MAX_MARKERS)
    alone = y.shift(1).isna() & y.shift(-1).isna()
    return list(alone | (np.arange(len(y)) % stride == 0))


def _ink(opacity: float) -> RGBAColorType:
    return to_rgba(mpl.rcParams["text.color"], opacity)


def _tint(look: Look) -> RGBAColorType:
    """A fill pale enough for hatching and bounds to show on it."""
    return to_rgba(look.colour, 0.55)
