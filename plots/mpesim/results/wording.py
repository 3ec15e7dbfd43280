"""What figures and pages call a sweep's columns and cells."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from mpesim.results.cells import cell_of
from mpesim.results.folder import Column, Results
from mpesim.results.study import Study, Values
from mpesim.text import quantity, shorten

MAX_NAME_LENGTH = 60
JSON_MARK = re.compile(r"[,:](?! )")
RATE_UNIT = " (words a node a cycle)"


@dataclass(frozen=True)
class Wording:
    columns: Mapping[str, Column]
    labels: Mapping[str, str]
    study: Study
    title: str

    @classmethod
    def of(cls, results: Results, labels: Mapping[str, str]) -> "Wording":
        return cls(results.columns, labels, results.study, labels.get("title", results.name))

    def label(self, name: str) -> str:
        return self.labels.get(name, self.columns[name].label if name in self.columns else name)

    def axis_label(self, name: str) -> str:
        if name in self.labels:
            return self.labels[name]
        column = self.columns[name]
        if name == "speedup" and self.study.baselines:
            over = self.baseline(self.study.baseline) or "each case's baseline"
            return f"{column.label} over {over}"
        return f"{column.label} ({column.unit})" if column.unit else column.label

    def value(self, name: str, cell: str) -> str:
        column = self.columns.get(name)
        if column and column.unit and column.is_number(cell):
            return quantity(float(cell), column.unit)
        if column and column.is_number(cell):
            return cell.removesuffix(".0")
        if name != "case" and cell.startswith(("[", "{")):
            cell = JSON_MARK.sub(r"\g<0> ", cell).replace('"', "")
        return shorten(cell, MAX_NAME_LENGTH) or "(empty)"

    def setting(self, name: str, cell: str) -> str:
        return f"{shorten(self.label(name), MAX_NAME_LENGTH)}: {self.value(name, cell)}"

    def values(self, names: Sequence[str], groups: Iterable[Sequence[str]]) -> list[str]:
        """A distinct name for each group of cells, such as "32 B, apoc"."""
        return _distinct([", ".join(map(self.value, names, cells)) for cells in groups])

    def settings(self, names: Sequence[str], groups: Iterable[Sequence[str]]) -> list[str]:
        """As `values`, but with the keys' labels, one key a line."""
        return _distinct(["\n".join(map(self.setting, names, cells)) for cells in groups])

    def place(self, names: Sequence[str], row: "pd.Series[str]") -> str:
        """Where in the sweep a row is, on one line."""
        return "; ".join(self.setting(name, row[name]) for name in names).replace(RATE_UNIT, "")

    def baseline(self, overrides: Values) -> str:
        def name_of(key: str, cell: str) -> str:
            if key == "case":
                return f"case {self.value(key, cell)}"
            return self.value(key, cell) if key.endswith("algorithm") else self.setting(key, cell)

        return ", ".join(name_of(key, cell_of(value)) for key, value in overrides.items())


def _distinct(names: Sequence[str]) -> list[str]:
    counts = Counter(names)
    return [
        name if counts[name] == 1 else f"{name} ({place})"
        for place, name in enumerate(names, start=1)
    ]
