"""How each series is told from the others, in colour and in grey."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.typing import ColorType

from mpesim.results.selection import Group

MARKERS = "os^DvPX<"
DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)), (0, (2.2, 2.2)))
HATCHES = (
    *("", "////", "....", "\\\\\\\\", "xxxx", "----", "oo", "||||"),
    *("++", "//", "..", "\\\\", "xx", "--", "**", "++++"),
)
PAIR = 2


@dataclass(frozen=True)
class Look:
    line: dict[str, Any]
    colour: ColorType
    hatch: str


def choose_looks(series: Sequence[Group]) -> list[Look]:
    families = list(dict.fromkeys(cells[:-1] for cells in series))
    variants = list(dict.fromkeys(cells[-1:] for cells in series))
    if len(variants) == PAIR and 1 < len(families) <= len(MARKERS):
        return [_paired(families.index(s[:-1]), variants.index(s[-1:])) for s in series]
    return [_single(place) for place in range(len(series))]


def _single(place: int) -> Look:
    # Hollow markers let equal series show through each other. The second lap of shapes is solid,
    # and shifted so that it meets other colours.
    lap = place // len(MARKERS)
    line = {
        "marker": MARKERS[(place + 3 * lap) % len(MARKERS)],
        "fillstyle": "full" if lap else "none",
        "markersize": mpl.rcParams["lines.markersize"] * (0.85 if lap else 1.2),
        "linestyle": DASHES[place % len(DASHES)],
    }
    return Look(line, _colour(place), HATCHES[place])


def _paired(family: int, variant: int) -> Look:
    # A small solid marker fits inside a large hollow one, so both show where they coincide.
    line = {
        "marker": MARKERS[family],
        "fillstyle": "full" if variant else "none",
        "linestyle": DASHES[1 - variant],
        "markersize": mpl.rcParams["lines.markersize"] * (0.6 if variant else 1.4),
    }
    return Look(line, _colour(family), HATCHES[PAIR * family + variant])


def _colour(place: int) -> ColorType:
    colours: list[ColorType] = mpl.rcParams["axes.prop_cycle"].by_key().get("color", ["black"])
    return colours[place % len(colours)]
