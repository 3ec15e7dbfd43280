"""Turns figures into the bytes of their files. Call it inside `styled`."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

UNDATED = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


class PaperFigure(Figure):
    """Publishers refuse Type 3 fonts, which matplotlib embeds unless it is told otherwise."""

    def savefig(self, fname: Any, **options: Any) -> None:  # noqa: ANN401
        # A PdfPages embeds its fonts only when it closes, and its pages must agree with that.
        is_a_page = hasattr(fname, "attach_note")
        with mpl.rc_context({} if is_a_page else {"pdf.fonttype": 42, "ps.fonttype": 42}):
            super().savefig(fname, **options)


@dataclass(frozen=True)
class Drawing:
    stem: str
    figure: Figure
    description: str
    """What it shows, for a reader who cannot see it."""
    csv: str | None = None
    at_width: Callable[[float], Figure] | None = None
    """Draws it again, if its panels can be arranged for a narrower page."""

    def files(self, formats: Sequence[str]) -> dict[str, bytes]:
        table = {} if self.csv is None else {f"{self.stem}.csv": self.csv.encode()}
        return save_figure(self.figure, self.stem, formats) | table


def lay_out(figure: Figure) -> None:
    """Laying out once is quicker, and makes each format independent of the others."""
    figure.draw_without_rendering()
    figure.set_layout_engine(None)


def image_of(figure: Figure, extension: str) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=extension, metadata=UNDATED[extension])
    return image.getvalue()


def save_figure(figure: Figure, stem: str, formats: Sequence[str]) -> dict[str, bytes]:
    lay_out(figure)
    return {f"{stem}.{extension}": image_of(figure, extension) for extension in formats}
