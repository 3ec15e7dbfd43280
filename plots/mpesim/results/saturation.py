"""Marks the points whose traffic overloaded the interconnect."""

from collections.abc import Sequence

import pandas as pd

# The keys that set the load: of a pattern, and of flows or a trace.
RATE = "traffic.rate"
SCALE = "traffic.scale"


def with_saturation(rows: pd.DataFrame, points: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """Adds a column `saturated`. A mean counts as saturated if any of its seeds is."""
    overloaded = set(map(tuple, points[points["outcome"] == "saturated"][list(keys)].to_numpy()))
    marks = [tuple(cells) in overloaded for cells in rows[list(keys)].to_numpy()]
    return rows.assign(saturated=[str(mark).lower() for mark in marks])


def saturation_note(y: str) -> str:
    if y.startswith("latency"):
        return "A cross marks saturation, where latency grows with the length of the run."
    return "A cross marks saturation."
