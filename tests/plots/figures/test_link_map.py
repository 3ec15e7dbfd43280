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
from mpesim.figures.links import plan_link_maps
from mpesim.results.folder import read_results
from mpesim.results.settings import Settings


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


def drawing_of(folder, bus, nodes=16):
    traffic = {"warmup_cycles": 0, "measure_cycles": 200, "rate": 0.02}
    mpesim.run({"nodes": nodes, "bus": bus, "traffic": traffic}, out=folder, plots=False)
    return lay_out(links_in(pd.read_csv(folder / "links.csv")))


def test_every_router_of_a_tree_has_its_number(tmp_path):
    drawing = drawing_of(tmp_path, {"topology": "fat_tree", "radix": 2})
    assert set(drawing.numbers) == set(range(32))
    assert drawing.landmarks == {0, 8, 16, 24}


@pytest.mark.parametrize(
    ("topology", "shape", "wires"),
    [("mesh", [2, 2, 2, 2], 16), ("torus", [2, 2, 4], 16), ("mesh", [2, 2, 4], 12)],
)
def test_a_wire_shows_each_link_between_planes(tmp_path, topology, shape, wires):
    assert len(drawing_of(tmp_path, {"topology": topology, "shape": shape}).wires) == wires


def test_a_router_without_nodes_has_a_body(tmp_path):
    star = {"topology": "custom", "links": [[0, 3], [1, 3], [2, 3]]}
    drawing = drawing_of(tmp_path, star, nodes=3)
    (body,) = drawing.bodies
    wedges = [outline for link, outline in drawing.outlines.items() if link.start == 3]
    assert [abs(it - body.mean()).max() for it in wedges] == pytest.approx([0.48] * 3)


def test_a_sweep_of_the_scale_has_one_map_short_of_saturation(tmp_path):
    traffic = {"flows": [[0, 3, 0.3], [1, 3, 0.3]], "measure_cycles": 2000}
    config = {"nodes": 4, "traffic": traffic, "sweep": {"traffic.scale": [0.5, 1, 3]}}
    mpesim.run(config, out=tmp_path, plots=False)
    maps = plan_link_maps(tmp_path, read_results(tmp_path, Settings()), Settings())
    assert set(maps.data["point"]) == {2}
