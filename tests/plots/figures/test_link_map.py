"""Where the heat map of links puts its marks and its numbers."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.path import Path

import mpesim
from mpesim.figures.link_map import draw_links
from mpesim.figures.link_shapes import lay_out, links_in


def numbers_of(nodes, columns, hop):
    """The box of each number, in the map's own units."""
    rows = [
        (link, node, (node + step) % nodes, *divmod(node, columns), 0.5)
        for node in range(nodes)
        for link, step in (("transmit", 0), hop)
    ]
    links = pd.DataFrame(rows, columns=["link", "from", "to", "row", "column", "use"])
    figure = Figure()
    axes = figure.add_subplot()
    draw_links(axes, links, ScalarMappable())
    figure.draw_without_rendering()
    return [it.get_window_extent().transformed(axes.transData.inverted()) for it in axes.texts]


@pytest.mark.parametrize("side", [2, 4, 8])
def test_a_number_is_at_its_squares_upper_left_corner(side):
    corners = [complex(box.x1, box.y0) for box in numbers_of(side**2, side, ("east", 1))]
    squares = [complex(column, -row) for row in range(side) for column in range(side)]
    assert corners == pytest.approx([square - 0.22 + 0.22j for square in squares])


def test_on_a_ring_a_number_is_at_its_squares_inner_edge():
    top, right, bottom, left = numbers_of(4, 4, ("west", -1))
    assert [top.y1, right.x1, -bottom.y0, -left.x0] == pytest.approx([1.4 * 0.5**0.5 - 0.22] * 4)


STAR = [[0, it] for it in range(1, 16)]
BUSES = [
    {"topology": "shared"},
    {"topology": "ring"},
    {"topology": "ring", "concentration": 4},
    {"topology": "ring", "concentration": 8},
    {"topology": "mesh", "concentration": 16},
    {"topology": "torus", "shape": [8, 2]},
    {"topology": "torus", "shape": [2, 2, 2, 2]},
    {"topology": "mesh", "shape": [2, 1, 2, 2, 2]},
    {"topology": "mesh", "failed_links": [[5, 6]]},
    {"topology": "fat_tree", "radix": 3},
    {"topology": "fat_tree", "radix": 2, "failed_links": [[0, 8]]},
    {"topology": "flattened_butterfly"},
    {"topology": "flattened_butterfly", "shape": [16]},
    {"topology": "flattened_butterfly", "shape": [2, 2, 2], "concentration": 2},
    {"topology": "custom", "links": STAR},
    {"topology": "custom", "links": [[0, 1]], "concentration": 8},
]


def test_no_two_marks_overlap_on_any_topology(tmp_path):
    traffic = {"warmup_cycles": 0, "measure_cycles": 200, "rate": 0.02}
    config = {"nodes": 16, "traffic": traffic, "cases": [{"bus": it} for it in BUSES]}
    mpesim.run(config, out=tmp_path, plots=False)
    maps = pd.read_csv(tmp_path / "links.csv").groupby("point")
    for bus, (_, table) in zip(BUSES, maps, strict=True):
        outlines = list(lay_out(links_in(table)).outlines.values())
        assert len(outlines) == len(table), bus
        # Marks may touch, so each is shrunk a little.
        shrunk = [it.mean() + 0.98 * (it - it.mean()) for it in outlines]
        paths = [Path(np.column_stack([it.real, it.imag])[[*range(len(it)), 0]]) for it in shrunk]
        for place, path in enumerate(paths):
            assert not any(path.intersects_path(it) for it in paths[:place]), bus
