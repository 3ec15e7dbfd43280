"""Draws the links of one machine, each coloured by its use."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PolyCollection
from numpy.typing import NDArray

from mpesim.figures.link_shapes import Places, lay_out, links_in

MAX_NUMBERED_SIDE = 11
MAX_VECTOR_SHAPES = 5000
# The weights of a cubic Bezier curve's four points, at steps along it.
ALONG = np.linspace(0, 1, 17)
BEZIER = np.array([ways * ALONG**n * (1 - ALONG) ** (3 - n) for n, ways in enumerate((1, 3, 3, 1))])


def draw_links(axes: Axes, table: pd.DataFrame, colours: ScalarMappable) -> None:
    links = links_in(table)
    drawing = lay_out(links)
    crowded = len(links) > MAX_VECTOR_SHAPES
    wires = [_points(it @ BEZIER) for it in drawing.wires]
    axes.add_collection(LineCollection(wires, colors="0.7", linewidths=0.3, rasterized=crowded))
    axes.add_collection(
        PolyCollection(
            [_points(drawing.outlines[it]) for it in links],
            facecolors=colours.to_rgba(table["use"].to_numpy()),
            edgecolors="0.55",
            linewidths=0 if crowded else 0.2,
            rasterized=crowded,
            zorder=3,
        )
    )
    bodies = [_points(it) for it in drawing.bodies]
    axes.add_collection(
        PolyCollection(bodies, facecolors="white", edgecolors="0.3", linewidths=0.5)
    )
    is_small = max(axes.dataLim.size) < MAX_NUMBERED_SIDE
    for number, (spot, side) in drawing.numbers.items():
        if is_small or number in drawing.landmarks:
            _number(axes, number, spot, side)
    axes.set_aspect("equal", adjustable="datalim")
    axes.autoscale_view()
    axes.set_axis_off()


def _points(places: Places) -> NDArray[np.float64]:
    return np.stack([places.real, places.imag], axis=-1)


def _number(axes: Axes, number: int, spot: complex, side: complex) -> None:
    """Text keeps its size as the map scales, so its own edge is set against the spot."""
    across = ("right", "center", "left")[1 + round(side.real)]
    down = ("top", "center", "bottom")[1 + round(side.imag)]
    axes.update_datalim(_points(np.array([spot + 0.2 * side])))
    axes.text(spot.real, spot.imag, str(number), ha=across, va=down, size="xx-small", zorder=4)
