"""Where the heat map of links puts its nodes' numbers."""

import pandas as pd
import pytest
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure

from mpesim.figures.link_map import draw_links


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
    assert [top.y1, right.x1, -bottom.y0, -left.x0] == pytest.approx([0.5**0.5 - 0.22] * 4)
