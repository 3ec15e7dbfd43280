"""Shows figures in a notebook, whether or not pyplot has been imported."""

import base64
from collections.abc import Sequence
from functools import partial

from matplotlib.figure import Figure

from mpesim.figures.render import image_of
from mpesim.figures.styles import Style, styled

PIXELS_AN_INCH = 110


def make_showable(figure: Figure, styles: Sequence[Style]) -> Figure:
    vars(figure)["_repr_png_"] = partial(_png, figure, styles)
    return figure


def image_tag(figure: Figure) -> str:
    """For a figure that has been made showable."""
    png, size = vars(figure)["_repr_png_"]()
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img alt="Figure" width="{size["width"]}" src="{source}">'


def _png(figure: Figure, styles: Sequence[Style]) -> tuple[bytes, dict[str, int]]:
    with styled(styles):
        return image_of(figure, "png"), {"width": round(PIXELS_AN_INCH * figure.get_figwidth())}
