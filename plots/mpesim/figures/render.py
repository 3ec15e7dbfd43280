"""Turns figures into the bytes of their files. Call it inside `styled`."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.figure import Figure

UNDATED = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


@dataclass(frozen=True)
class Drawing:
    stem: str
    figure: Figure
    csv: str | None = None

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
