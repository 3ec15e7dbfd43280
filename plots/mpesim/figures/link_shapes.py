"""The outline of each link on a map, such that no two overlap. Places are complex numbers."""

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Places = NDArray[np.complex128]

MIN_RING_ROUTERS = 3
DIRECTIONS = {"east": 1, "west": -1, "south": -1j, "north": 1j}
NODE_PORTS = {"transmit": 1j, "receive": -1j}
# Lengths around a router, whose neighbours are 1 away.
HALF_SQUARE = 0.2
ARROW = np.array([0.24 - 0.02j, 0.66 - 0.02j, 0.76 - 0.1j, 0.66 - 0.18j, 0.24 - 0.18j])
WEDGE_RADII = (0.29, 0.48)
FEWEST_SLOTS = 12
# Squares stay upright, so a link that is not level must clear their corners.
WIDE_SPACING = 1.4
TREE_ROUTER_WIDTH = 0.5


class Link(NamedTuple):
    """A row of links.csv. Its cell is its router's, and an end that it lacks is -1."""

    name: str
    start: int
    end: int
    cell: complex


@dataclass
class Drawing:
    outlines: dict[Link, Places] = field(default_factory=dict)
    wires: list[Places] = field(default_factory=list)
    """Each has the four points of a Bezier curve from one link's outline to that of its reverse."""
    bodies: list[Places] = field(default_factory=list)
    """The outlines of the routers that have no nodes to show where they are."""
    numbers: dict[int, tuple[complex, complex]] = field(default_factory=dict)
    """The spot of each number, and the side of that on which it lies."""
    landmarks: set[int] = field(default_factory=set)
    """The numbers that there is room for on a map of any size."""


def links_in(table: pd.DataFrame) -> list[Link]:
    rows = table[["from", "to", "column", "row"]].fillna(-1).astype(int).to_numpy().tolist()
    return [
        Link(name, start, end, complex(column, -row))
        for name, (start, end, column, row) in zip(table["link"], rows, strict=True)
    ]


def lay_out(links: Sequence[Link]) -> Drawing:
    hops = [it for it in links if it.name not in {"bus", *NODE_PORTS}]
    names = {it.name for it in hops}
    if names & {"up", "down"}:
        return _tree(links, hops)

    is_circle = _is_circle(hops)
    places = _places(links, hops, is_circle=is_circle)
    drawing = Drawing(_node_ports(links, places, HALF_SQUARE * (1 + 1j)))
    if "link" in names:
        _add_wired_wedges(drawing, hops, places)
    elif names - set(DIRECTIONS):
        _add_compass_wedges(drawing, hops, places)
    else:
        ends = {it.start: places[it.cell] for it in hops}
        for it in hops:
            way = ends[it.end] - ends[it.start] if is_circle else DIRECTIONS[it.name]
            drawing.outlines[it] = places[it.cell] + ARROW * way
    for it in links:
        if it.name == "bus":
            drawing.outlines[it] = _bar_under(np.array(list(places.values())))

    bare = set(places) - set(_by_router(links, "transmit"))
    square = _box(-HALF_SQUARE, HALF_SQUARE, 2j * HALF_SQUARE) - 1j * HALF_SQUARE
    drawing.bodies = [place + square for cell, place in places.items() if cell in bare]

    has_wedges = bool(names - set(DIRECTIONS))
    for it in hops or [own[0] for own in _by_router(links, "transmit").values()]:
        place = places[it.cell]
        side = place / abs(place) * (1 if has_wedges else -1) if is_circle else -1 + 1j
        reach = 0.5 / abs(side) if has_wedges else 0.22 / max(abs(side.real), abs(side.imag))
        drawing.numbers[it.start] = (place + reach * side, side)
    return drawing


def _is_circle(hops: Sequence[Link]) -> bool:
    """Whether the routers are one row, with a link that joins no neighbours in it."""
    return (
        all(it.cell.imag == 0 and it.name in {"link", *DIRECTIONS} for it in hops)
        and len({it.start for it in hops}) >= MIN_RING_ROUTERS
        and any(abs(it.start - it.end) > 1 for it in hops)
    )


def _places(
    links: Sequence[Link], hops: Sequence[Link], *, is_circle: bool
) -> dict[complex, complex]:
    """By cell. A circle goes clockwise from the top. Nodes without routers fold into a square."""
    cells = {it.cell for it in links if it.name != "bus"}
    spacing = WIDE_SPACING if is_circle or any(it.name not in DIRECTIONS for it in hops) else 1
    if is_circle:
        turn = 2 * math.pi / len(cells)
        radius = spacing / 2 / math.sin(turn / 2)
        return {it: 1j * cmath.rect(radius, -turn * it.real) for it in cells}
    if not hops:
        across = math.ceil(len(cells) ** 0.5)
        return {it: complex(it.real % across, -(it.real // across)) for it in cells}
    return {it: spacing * it for it in cells}


def _box(left: float, right: float, height: complex) -> Places:
    return np.array([left, right, right + height, left + height])


def _strip(index: int, count: int, half_width: float, height: complex) -> Places:
    step = 2 * half_width / count
    return _box(index * step - half_width, (index + 1) * step - half_width, height)


def _by_router(links: Sequence[Link], name: str) -> dict[complex, list[Link]]:
    found = defaultdict(list)
    for it in links:
        if it.name == name:
            found[it.cell].append(it)
    return found


def _node_ports(
    links: Sequence[Link], places: dict[complex, complex], corner: complex
) -> dict[Link, Places]:
    """A router's nodes lie side by side in its square."""
    return {
        it: places[cell] + _strip(index, len(own), corner.real, way * corner.imag)
        for name, way in NODE_PORTS.items()
        for cell, own in _by_router(links, name).items()
        for index, it in enumerate(own)
    }


def _bar_under(places: Places) -> Places:
    bar = _box(-HALF_SQUARE, places.real.max() + HALF_SQUARE, -0.2j)
    return np.asarray(bar + 1j * (places.imag.min() - 0.5))


def _wedge(slot: int, slots: int) -> Places:
    inner, outer = WEDGE_RADII
    half = cmath.rect(1, 0.9 * math.pi / slots)
    shoulder = 0.4 * inner + 0.6 * outer
    outline = [inner / half, shoulder / half, outer, shoulder * half, inner * half, inner]
    return np.array([it * cmath.rect(1, 2 * math.pi * slot / slots) for it in outline])


def _add_compass_wedges(
    drawing: Drawing, hops: Sequence[Link], places: dict[complex, complex]
) -> None:
    """The further dimensions lie between the compass points, and lead up towards the top."""
    further = sorted({int(it.name.partition("_")[2]) for it in hops if it.name not in DIRECTIONS})
    quarter = 1 + math.ceil(len(further) / 2)
    slots = {name: quarter * turn for turn, name in enumerate(("east", "north", "west", "south"))}
    free = [slot for slot in range(2 * quarter) if slot % quarter]
    for dimension, slot in zip(further, free, strict=False):
        slots |= {f"plus_{dimension}": slot, f"minus_{dimension}": slot + 2 * quarter}
    tips = {}
    for it in hops:
        drawing.outlines[it] = places[it.cell] + _wedge(slots[it.name], 4 * quarter)
        if it.name not in DIRECTIONS:
            way = cmath.rect(1, math.pi / 2 * slots[it.name] / quarter)
            tips[it.start, it.end, it.name] = (places[it.cell] + WEDGE_RADII[1] * way, way)
    # Round a ring of two, a pair of routers has a link each way, so each `plus` has its own wire.
    for (start, end, name), tip in tips.items():
        if name.startswith("plus"):
            drawing.wires.append(_wire(tip, tips[end, start, name.replace("plus", "minus")], 0.3))


def _add_wired_wedges(
    drawing: Drawing, hops: Sequence[Link], places: dict[complex, complex]
) -> None:
    """Nearest first, each link takes the free slot that points most nearly at its far end."""
    routers = _by_router(hops, "link")
    ends = {it.start: places[it.cell] for it in hops}
    slots = max(FEWEST_SLOTS, 4 * math.ceil(max(map(len, routers.values())) / 2))
    ways = [cmath.rect(1, 2 * math.pi * slot / slots) for slot in range(slots)]
    tips = {}
    for cell, own in routers.items():
        free = list(range(slots))
        for it in sorted(own, key=lambda it: abs(ends[it.end] - ends[it.start])):
            bearing = ends[it.end] - ends[it.start]
            # Of two slots that point as well, both ends take the one on the same side.
            bearing *= cmath.rect(1, 0.01 if it.start < it.end else -0.01)
            slot = free.pop(int(np.argmax([(bearing / ways[other]).real for other in free])))
            drawing.outlines[it] = places[cell] + _wedge(slot, slots)
            tips[it.start, it.end] = (places[cell] + WEDGE_RADII[1] * ways[slot], ways[slot])
    _add_wires(drawing, tips, 0.3)


def _tree(links: Sequence[Link], hops: Sequence[Link]) -> Drawing:
    """A router is a row of bars that lead up, over one of bars that lead down or of its nodes."""
    cells = {it.cell for it in links}
    width, levels = max(it.real for it in cells) + 1, 1 - min(it.imag for it in cells)
    pitch = max(1, 0.8 * width / levels)
    places = {it: complex(it.real, pitch * it.imag) for it in cells}
    height, half_width = 0.2 * pitch, TREE_ROUTER_WIDTH / 2
    under = {cell: place - 0.6j * height for cell, place in places.items()}
    drawing = Drawing(_node_ports(links, under, complex(half_width, height / 2)))
    tips = {}
    for name, way in (("up", 1j), ("down", -1j)):
        for cell, own in _by_router(hops, name).items():
            for index, it in enumerate(own):
                bar = places[cell] + _strip(index, len(own), half_width, way * height)
                drawing.outlines[it] = bar + 0.05 * way * height
                tips[it.start, it.end] = (drawing.outlines[it][2:].mean(), way)
    _add_wires(drawing, tips, 0)
    for it in hops:
        drawing.numbers[it.start] = (places[it.cell] - half_width, -1)
    drawing.landmarks = {it.start for it in hops if it.cell.real == 0}
    return drawing


def _add_wires(
    drawing: Drawing, tips: dict[tuple[int, int], tuple[complex, complex]], stiffness: float
) -> None:
    for (start, end), tip in tips.items():
        if start < end:
            drawing.wires.append(_wire(tip, tips[end, start], stiffness))


def _wire(one: tuple[complex, complex], other: tuple[complex, complex], stiffness: float) -> Places:
    """Each end is a place, and the way in which the wire leaves it."""
    (here, way), (there, back) = one, other
    reach = stiffness * abs(there - here)
    return np.array([here, here + reach * way, there + reach * back, there])
