"""Cells of a results table. They stay text, so that what is written is exactly what was read."""

import json
import re
from collections.abc import Sequence

import pandas as pd

NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
CLOCK = re.compile(r"([0-9.e+]+) (M?)Hz")
GUARD = "'"
"""The command puts this before any text that a spreadsheet would take for a formula."""


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
    """The cells as numbers, with NaN for the empty ones."""
    return pd.to_numeric(cells, errors="coerce").astype(float)


def cell_of(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def as_in_a_cell(value: object) -> object:
    """A saved config writes a clock with its unit, and a cell holds it in Hz."""
    clock = CLOCK.fullmatch(value) if isinstance(value, str) else None
    return float(clock[1]) * (1e6 if clock[2] else 1) if clock else value


def holds(cell: str, value: object) -> bool:
    """Whether a cell spells a config's value, however its numbers or JSON are laid out."""
    if isinstance(value, str | bool) or cell in {"true", "false"}:
        return cell == cell_of(value)
    try:
        return bool(json.loads(cell) == value)
    except json.JSONDecodeError:
        return False


def matches(cells: "pd.Series[str]", values: Sequence[object]) -> "pd.Series[bool]":
    """Which cells hold one of the values."""
    texts = [value for value in values if isinstance(value, str)]
    others = [value for value in values if not isinstance(value, str)]
    return cells.isin(texts + [it for value in others for it in cells.unique() if holds(it, value)])
