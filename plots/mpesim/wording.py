"""The words and numbers that a figure shows."""

import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from mpesim.cells import cell_of
from mpesim.results import Column, Results

MAX_NAME_LENGTH = 60
MULTIPLES = {
    "bytes": ((2**30, "GiB"), (2**20, "MiB"), (2**10, "KiB")),
    "Hz": ((10**9, "GHz"), (10**6, "MHz"), (10**3, "kHz")),
}
SYMBOLS = {"bytes": "B"}


@dataclass(frozen=True)
class Wording:
    columns: Mapping[str, Column]
    labels: Mapping[str, str]
    baseline: Mapping[str, object]
    title: str

    @classmethod
    def of(cls, results: Results, labels: Mapping[str, str]) -> "Wording":
        return cls(results.columns, labels, results.baseline, labels.get("title", results.name))

    def label(self, name: str) -> str:
        return self.labels.get(name, self.columns[name].label if name in self.columns else name)

    def axis_label(self, name: str) -> str:
        if name in self.labels:
            return self.labels[name]
        column = self.columns[name]
        if name == "speedup" and self.baseline:
            return f"{column.label} over {self._baseline_name()}"
        return f"{column.label} ({column.unit})" if column.unit else column.label

    def value(self, name: str, cell: str) -> str:
        column = self.columns.get(name)
        if column and column.unit and column.is_number(cell):
            return quantity(float(cell), column.unit)
        return shorten(cell, MAX_NAME_LENGTH) or "(empty)"

    def setting(self, name: str, cell: str) -> str:
        return f"{shorten(self.label(name), MAX_NAME_LENGTH)}: {self.value(name, cell)}"

    def values(self, names: Sequence[str], groups: Iterable[Sequence[str]]) -> list[str]:
        """A distinct name for each group of cells, such as "32 B, apoc"."""
        return _distinct([", ".join(map(self.value, names, cells)) for cells in groups])

    def settings(self, names: Sequence[str], groups: Iterable[Sequence[str]]) -> list[str]:
        """As `values`, but with the keys' labels, one key a line."""
        return _distinct(["\n".join(map(self.setting, names, cells)) for cells in groups])

    def _baseline_name(self) -> str:
        return ", ".join(
            cell_of(value) if name.endswith("algorithm") else self.setting(name, cell_of(value))
            for name, value in self.baseline.items()
        )


def quantity(value: float, unit: str) -> str:
    return _in_multiples(value, unit) or f"{value:.12g} {SYMBOLS.get(unit, unit)}"


def tick(value: float, unit: str) -> str:
    return _in_multiples(value, unit) or f"{value:,.12g}".replace(",", "\N{THIN SPACE}")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def shorten(text: str, length: int) -> str:
    """One line of at most `length` characters, with none that an SVG file cannot hold."""
    line = "".join(" " if unicodedata.category(c) in {"Cc", "Cs", "Cn"} else c for c in text)
    if len(line) <= length:
        return line
    tail = length // 3
    return f"{line[: length - tail - 1]}…{line[-tail:]}"


def wrap(text: str, width: int, max_lines: int = 4) -> str:
    lines = (shorten(line, width * max_lines) for line in text.split("\n"))
    return "\n".join(textwrap.fill(line, width) for line in lines)


def _in_multiples(value: float, unit: str) -> str | None:
    for size, symbol in MULTIPLES.get(unit, ()):
        # 1536 bytes reads better than 1.5 KiB, but 1.2 GHz better than 1200 MHz.
        precision = size if unit == "bytes" else size // 1000
        if value >= size and value % precision == 0:
            return f"{value / size:.12g} {symbol}"
    return None


def _distinct(names: Sequence[str]) -> list[str]:
    counts = Counter(names)
    return [
        name if counts[name] == 1 else f"{name} ({place})"
        for place, name in enumerate(names, start=1)
    ]
