"""Draws the links of one machine, each coloured by its use. Places are complex numbers."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from numpy.typing import NDArray

Places = NDArray[np.complex128]

MIN_RING_NODES = 3
MAX_NUMBERED_SIDE = 10
MAX_VECTOR_SHAPES = 5000
DIRECTIONS = {"east": 1, "west": -1, "south": -1j, "north": 1j}
# Outlines around a node, whose neighbours are 1 away.
PORTS = {
    "transmit": np.array([-0.2, 0.2, 0.2 + 0.2j, -0.2 + 0.2j]),
    "receive": np.array([-0.2, 0.2, 0.2 - 0.2j, -0.2 - 0.2j]),
}
ARROW = np.array([0.24 - 0.02j, 0.66 - 0.02j, 0.76 - 0.1j, 0.66 - 0.18j, 0.24 - 0.18j])
NUMBER_REACH = 0.22


def draw_links(axes: Axes, links: pd.DataFrame, colours: ScalarMappable) -> None:
    nodes = links[links["link"] == "transmit"]
    is_ring = _is_ring(links, len(nodes))
    places = _ring(len(nodes)) if is_ring else _grid(nodes, folded=not _has_hops(links))
    for name, rows in links.groupby("link"):
        if name == "bus":
            outlines = _bar_under(places)
        else:
            starts = places[rows["from"].fillna(rows["to"]).astype(int)][:, None]
            if name in PORTS:
                outlines = starts + PORTS[str(name)]
            elif is_ring:
                outlines = starts + ARROW * (places[rows["to"].astype(int)][:, None] - starts)
            else:
                outlines = starts + ARROW * DIRECTIONS[str(name)]
        crowded = len(links) > MAX_VECTOR_SHAPES
        axes.add_collection(
            PolyCollection(
                list(np.stack([outlines.real, outlines.imag], axis=-1)),
                facecolors=colours.to_rgba(rows["use"].to_numpy()),
                edgecolors="0.55",
                linewidths=0 if crowded else 0.2,
                rasterized=crowded,
            )
        )
    if max(np.ptp(places.real), np.ptp(places.imag)) < MAX_NUMBERED_SIDE:
        for node, place in enumerate(places):
            _number(axes, node, place, -place / abs(place) if is_ring else -1 + 1j)
    axes.set_aspect("equal", adjustable="datalim")
    axes.autoscale_view()
    axes.set_axis_off()


def _number(axes: Axes, node: int, place: complex, side: complex) -> None:
    """Text keeps its size as the map scales, so its own edge is set against the square's."""
    spot = place + NUMBER_REACH * side / max(abs(side.real), abs(side.imag))
    across = ("right", "center", "left")[1 + round(side.real)]
    down = ("top", "center", "bottom")[1 + round(side.imag)]
    axes.text(spot.real, spot.imag, str(node), ha=across, va=down, size="xx-small")


def _has_hops(links: pd.DataFrame) -> bool:
    return bool(links["link"].isin(DIRECTIONS).any())


def _is_ring(links: pd.DataFrame, nodes: int) -> bool:
    wraps = ((links["link"] == "west") & (links["from"] == 0)).any()
    return bool(wraps and links["row"].max() == 0 and nodes >= MIN_RING_NODES)


def _ring(nodes: int) -> Places:
    """Clockwise from the top."""
    radius = 0.5 / math.sin(math.pi / nodes)
    return np.asarray(1j * radius * np.exp(-2j * math.pi * np.arange(nodes) / nodes))


def _grid(nodes: pd.DataFrame, *, folded: bool) -> Places:
    """Nodes that have no places of their own are folded into a square."""
    row, column = nodes["row"].to_numpy(), nodes["column"].to_numpy()
    if folded:
        row, column = np.divmod(column, math.ceil(len(nodes) ** 0.5))
    return np.asarray(column - 1j * row)


def _bar_under(places: Places) -> Places:
    left, right = -0.2, places.real.max() + 0.2
    corners = np.array([[left, right, right - 0.2j, left - 0.2j]])
    return np.asarray(corners + 1j * (places.imag.min() - 0.5))
