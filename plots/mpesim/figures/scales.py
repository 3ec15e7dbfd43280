"""Chooses the scale and ticks of an axis."""

import math
import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from mpesim.text import tick

MAX_LISTED_TICKS = 12
ROUND_STEPS = (1, 2, 5, 10)
LOG_X_RATIO = 4
LOG_Y_RATIO = 20
LOG_TICKS_RATIO = 8
SLANTED_NAME_WIDTH = 24
MAX_UPRIGHT_LINES = 6
MIN_SLANTED_ROOM = 2


def scale_x(
    axes: Axes, values: "pd.Series[float]", unit: str, characters: int, *, swept: bool
) -> None:
    """Ticks an axis that is `characters` wide, at the values themselves if a few were swept."""
    ticks = np.unique(values.dropna()).tolist()
    if not ticks:
        return
    listed = swept and len(ticks) <= MAX_LISTED_TICKS
    logarithmic = _is_geometric(ticks)
    if logarithmic:
        axes.set_xscale("log", base=2)
        if not listed:
            first, last = math.ceil(math.log2(ticks[0])), math.floor(math.log2(ticks[-1]))
            ticks = [2.0**power for power in range(first, last + 1)]
    room = max(2, characters // (max(len(tick(value, unit)) for value in ticks) + 1))
    if logarithmic or listed:
        axes.set_xticks(ticks, minor=True)
        axes.set_xticks(_spaced(ticks, np.log2(ticks).tolist() if logarithmic else ticks, room))
    else:
        whole = all(value.is_integer() for value in ticks)
        axes.xaxis.set_major_locator(MaxNLocator(min(room, 8), integer=whole, steps=ROUND_STEPS))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: tick(value, unit)))
    axes.xaxis.set_minor_formatter(NullFormatter())


def scale_y(axes: Axes, values: "pd.Series[float]", room: int, scale: str) -> None:
    """Ticks an axis that has room for `room` labels."""
    low, high = values[values > 0].min(), values.max()
    if scale == "auto":
        scale = "log" if values.min() > 0 and high / low >= LOG_Y_RATIO else "linear"
    if scale == "log" and high > 0:
        axes.set_yscale("log", nonpositive="clip" if axes.containers else "mask")
        axes.yaxis.set_minor_formatter(NullFormatter())
    # Within a decade or so, too few powers fall on the axis to label it.
    if axes.get_yscale() == "log" and high / low >= LOG_TICKS_RATIO:
        steps = (1, 2, 5) if 3 * math.log10(high / low) <= room else (1,)
        axes.yaxis.set_major_locator(LogLocator(subs=steps))
    else:
        whole = bool((values.dropna() % 1 == 0).all())
        axes.yaxis.set_major_locator(MaxNLocator("auto", integer=whole, steps=ROUND_STEPS))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: tick(value, "")))


def name_categories(axes: Axes, names: Sequence[str], characters: int) -> int:
    """Labels the bars, and returns the labels' height in lines of text."""
    room = max(1, characters // len(names) - 1)
    upright = [textwrap.fill(name, room) for name in names]
    lines = max(name.count("\n") for name in upright) + 1
    longest_word = max((len(word) for name in names for word in name.split()), default=0)
    places = range(len(names))
    margin = 1 if len(names) == 1 else 0.6
    axes.set_xlim(-margin, len(names) - 1 + margin)
    axes.grid(visible=False, axis="x")
    if longest_word <= room and lines <= MAX_UPRIGHT_LINES:
        axes.set_xticks(places, upright)
        return lines
    longest = max(map(len, names))
    if longest <= SLANTED_NAME_WIDTH and room >= MIN_SLANTED_ROOM:
        axes.set_xticks(places, names, rotation=45, ha="right", rotation_mode="anchor")
        return math.ceil(longest / 3)
    width = max(SLANTED_NAME_WIDTH, math.ceil(longest / max(1, room // 3)))
    axes.set_xticks(places, [textwrap.fill(name, width) for name in names], rotation=90)
    return math.ceil(min(longest, width) / 2)


def _is_geometric(values: Sequence[float]) -> bool:
    low, high = values[0], values[-1]
    if low <= 0 or high / low < LOG_X_RATIO:
        return False
    middle = float(np.median(values))
    return abs(middle - math.sqrt(low * high)) < abs(middle - (low + high) / 2)


def _spaced(values: Sequence[float], positions: Sequence[float], room: int) -> list[float]:
    """As many of the values as fit when the axis has room for `room` labels."""
    gap = (positions[-1] - positions[0]) / room
    kept, last = [], -math.inf
    for value, position in zip(values, positions, strict=True):
        if position - last >= gap:
            kept.append(value)
            last = position
    return kept
